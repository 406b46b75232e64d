#!/bin/bash
# --identify=COLUMNS.
# shellcheck source=tests/shell/lib.sh
. "$(dirname "$0")/lib.sh"

# COLUMNS | ROW | ARGUMENTS
while IFS='|' read -r columns expected arguments; do
    read -ra words <<<"$arguments"
    prints "$columns\n$expected" life --identify="$columns" "${words[@]}"
done <<'END'
mod,heat,volatility,min_population,max_population|1,4.00,0.80,3,3|@blinker
mod,heat,volatility,min_population,max_population|3,42.67,0.73,48,72|@pulsar
mod,heat,volatility,min_population,max_population|15,22.40,1.00,12,40|@pentadecathlon
mod,heat,volatility,min_population,max_population|2,4.00,,5,5|@glider
mod,heat,volatility,min_population,max_population|2,11.00,,9,12|@lwss --engine hash
heat,volatility,strict_volatility,symmetry,emits|0.00,0.00,,D8_4,|@block
period,volatility,strict_volatility|30,0.99,0.00|--place @blinker:0,0 --place @pentadecathlon:30,0
width,height,symmetry,name|15,15,D8_1,pulsar|@pulsar
mod,width,height,symmetry|2,3,3,C1|@glider --torus 6x7
mod,width,height,symmetry|1,3,3,D4_+1|-p o6b2o! --torus 9x9
min_rule,max_rule|B3aijn/S2ae3jnr,B2ikn34-r5-n678/S0234-k5678|@glider
kind,mod,heat,min_rule,emits|gun,,,B3/S23,xq4_153*1|@glider_gun
emits|xq4_153*2|--place @glider_gun:0,0 --place @glider_gun:100,0
kind,mod,min_rule|empty,,|-p b!
END

prints '{"heat":4.00,"volatility":null}' life --identify=heat,volatility @glider --json
prints 'kind,period,dx,dy,speed,lifespan,population,apgcode,name,mod,heat,volatility,strict_volatility,min_population,max_population,width,height,symmetry,min_rule,max_rule,emits
oscillator,2,0,0,,,3,xp2_7,blinker,1,4.00,0.80,0.80,3,3,3,3,D4_+1,B3i/S2i,B2-a345678/S01c2345678,' \
    life --identify=all @blinker
prints '4.00\n42.67\n11.00' life --identify=heat --no-header --threads 3 @glider @pulsar @lwss
same '-i takes no columns' "$(life -in4 @glider)" "$(life --identify @glider)"
refuses 2 'expected one of kind,' life --identify=warmth @glider
refuses 2 'given twice' life --identify=mod,mod @glider
prints '2,4.00' life '--identify=mod , heat' --no-header @glider
prints '3,5' life '--stats=width , population' --no-header @glider
refuses 2 'given twice' life --stats=x,y,x @glider
