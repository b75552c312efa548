#include <stdbool.h>

// Reports whether a year of the Gregorian calendar has 366 days.
bool is_leap(int year);
