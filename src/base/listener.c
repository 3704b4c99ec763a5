#include "base/listener.h"

#include <stdarg.h>
#include <stdio.h>

static __attribute__((format(printf, 3, 0))) void
tell(void (*hear)(void *, const char *), void *context, const char *format, va_list arguments) {
    char text[2048];
    vsnprintf(text, sizeof text, format, arguments);
    hear(context, text);
}

void tell_note(const Listener *listener, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(listener->note, listener->context, format, arguments);
    va_end(arguments);
}

void tell_alert(const Listener *listener, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(listener->alert ? listener->alert : listener->note, listener->context, format, arguments);
    va_end(arguments);
}
