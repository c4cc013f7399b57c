// For a k.o with no GPU code.
int host;
