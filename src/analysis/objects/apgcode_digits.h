/* The alphabet of apgcodes. 0 to v are columns of a band; w and x are two and three empty columns,
 * y and a digit a longer run of them; z ends a band. */
#ifndef LIFE_ANALYSIS_OBJECTS_APGCODE_DIGITS_H
#define LIFE_ANALYSIS_OBJECTS_APGCODE_DIGITS_H

#define APGCODE_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz"

enum { BAND_ROWS = 5, SHORTEST_Y_RUN = 4, LONGEST_Y_RUN = 39 };

#endif
