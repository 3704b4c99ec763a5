#include "base/listener.h"

#include <stdarg.h>
#include <stdio.h>

void tell_note(const Listener *listener, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    listener->note(listener->context, text);
}
