// A core's options. It gets only values that it has offered, whatever a recording may ask for.
#include "base/phrase.h"
#include "base/report.h"
#include "machine/libretro/host/host.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_PORTS = 2, MOST_PORTS = 8 };

static json_t *wishes, *declared;
static json_t *replaced; // a core may still point to their values
static unsigned devices[MOST_PORTS];
static bool is_plugged[MOST_PORTS];

void options_read_wishes(void) {
    wishes = json_loads(mailbox->options, 0, NULL);
    declared = json_object();
    replaced = json_array();
}

// Takes the values over, of which the first is the default. Returns the number of the one in force.
static size_t declare(const char *name, const char *title, json_t *values) {
    const char *wish = json_text_at(wishes, phrase_in_lower_case(name).text);
    size_t chosen = json_array_size(values) - 1;
    for (; chosen; chosen--) {
        const char *value = json_string_value(json_array_get(values, chosen));
        if (wish && value && strcasecmp(wish, value) == 0)
            break;
    }
    json_t *old = json_object_get(declared, name),
           *option = json_pack("{so sO so}", "title", json_of_text(title), "value",
                               json_array_get(values, chosen), "values", values);
    if (!json_equal(old, option)) {
        json_array_append(replaced, old);
        json_object_set(declared, name, option);
    }
    json_decref(option);
    return chosen;
}

// Each is "Title; first|second".
void options_declare(const struct retro_variable *variables) {
    for (; variables->key; variables++) {
        char *title = variables->value ? strdup(variables->value) : NULL,
             *rest = title ? strstr(title, "; ") : NULL;
        if (rest) {
            json_t *values = json_array();
            *rest = 0;
            for (rest += strlen("; "); rest;)
                json_array_append_new(values, json_of_text(strsep(&rest, "|")));
            declare(variables->key, title, values);
        }
        free(title);
    }
}

// What is plugged in is no option to libretro, but is one to a player.
void options_declare_ports(const struct retro_controller_info *ports) {
    for (int port = 0; port < MOST_PORTS && ports[port].types; port++) {
        json_t *values = json_pack("[s]", "usual");
        const struct retro_controller_description *types = ports[port].types;
        for (unsigned i = 0; i < ports[port].num_types && types[i].desc; i++) {
            json_array_append_new(values, json_of_text(types[i].desc));
            mailbox->has_keyboard |= (types[i].id & RETRO_DEVICE_MASK) == RETRO_DEVICE_KEYBOARD;
        }
        size_t chosen = declare(phrase_of("port%d", port + 1).text, "What is plugged in", values);
        is_plugged[port] = chosen;
        devices[port] = chosen ? types[chosen - 1].id : 0;
    }
}

const char *options_value(const char *name) {
    return json_text_at(json_object_get(declared, name), "value");
}

void options_plug_in(void) {
    for (int port = 0; port < MOST_PORTS; port++)
        if (is_plugged[port] || port < USUAL_PORTS)
            core.set_controller_port_device(port,
                                            is_plugged[port] ? devices[port] : RETRO_DEVICE_JOYPAD);
}

void options_report(void) {
    size_t size = json_dumpb(declared, mailbox->options, sizeof mailbox->options, JSON_COMPACT);
    mailbox->options[size < sizeof mailbox->options ? size : 0] = 0;
}
