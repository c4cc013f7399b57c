#include <stdio.h>

int host() { return puts("host"); }
