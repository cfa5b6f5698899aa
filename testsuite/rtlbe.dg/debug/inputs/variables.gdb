set print frame-info location
set print address off
set print entry-values no
break stop_here
continue
backtrace
up
printf "integers %d %d %d %d %d %d %d\n", i, j, k, l, m, narrow, kept
printf "reals %.1f %.1f\n", real, (double) quad
print/x wide
print both
up
print squares
frame 0
finish
printf "again %d %d %d %d %d %d %d\n", a, h, stacked, i, m, narrow, kept
finish
finish
continue
