/* The alphabet of the extended Wechsler format, which follows an apgcode's underscore. A pattern is
 * cut into strips of five rows. 0 to v give the five cells of one column of a strip; w and x stand
 * for two and three empty columns, and y with a digit for 4 to 39 of them; z ends a strip. */
#ifndef LIFE_ANALYSIS_OBJECTS_APGCODE_DIGITS_H
#define LIFE_ANALYSIS_OBJECTS_APGCODE_DIGITS_H

#define APGCODE_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz"

enum { STRIP_ROWS = 5, MIN_Y_RUN = 4, MAX_Y_RUN = 39 };

#endif
