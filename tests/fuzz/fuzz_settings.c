// What the window reads as it starts. The input is the settings, the library and the choices.
#include "fuzz.h"

#include "base/folders.h"
#include "base/phrase.h"
#include "cli/settings.h"
#include "collection/choices.h"
#include "collection/library.h"

static void write_store(const char *name, const uint8_t *data, size_t size) {
    char path[PATH_MAX];
    if (!user_path(path, name, &(Error){0}))
        abort();
    fuzz_write(path, data, size);
}

static void use_library(void) {
    Store library;
    library_open(&library, true, &(Error){0});
    g_strfreev(library_folders(&library));
    GPtrArray *recent = library_recent(&library);
    for (guint i = 0; i < recent->len; i++)
        if (!g_utf8_validate(((RecentGame *)recent->pdata[i])->title, -1, NULL))
            abort();
    g_ptr_array_unref(recent);
    store_close(&library);
}

static void use_preferences(const Settings *settings) {
    Preferences preferences = settings_preferences(settings, &(Options){0});
    for (int i = 0; i < PREFERENCE_COUNT; i++)
        preferences.given[i] = NOT_GIVEN;
    choices_open(&preferences.choices, true, &(Error){0});
    for (Preference preference = 0; preference < PREFERENCE_COUNT; preference++) {
        int value = preference_get(&preferences, "Gatecrash", preference);
        if (value < 0 || (preference >= PREFER_DITHER && value >= preference_count(preference)))
            abort();
    }
    for (Context context = 0; context < CONTEXT_ALL; context++)
        preferences_keys(&preferences, "Gatecrash", context, context % 2);
    g_free(preferences_firmware(&preferences));
    store_close(&preferences.choices);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // A damaged store is put aside, which is too slow to do for every text.
    json_t *json = json_loadb((const char *)data, size, 0, NULL);
    static const uint8_t empty[] = "{\"burnish_library\": 1, \"burnish_choices\": 1}";
    bool is_library = json_integer_value(json_object_get(json, "burnish_library")),
         is_choices = json_integer_value(json_object_get(json, "burnish_choices"));
    write_store("library.json", is_library ? data : empty, is_library ? size : sizeof empty - 1);
    write_store("choices.json", is_choices ? data : empty, is_choices ? size : sizeof empty - 1);
    fuzz_write("./settings.ini", data, json ? 0 : size);
    json_decref(json);
    Settings settings = {0};
    if (settings_load(&settings, "settings.ini", &(Error){0}))
        use_preferences(&settings);
    settings_free(&settings);
    use_library();
    return 0;
}
