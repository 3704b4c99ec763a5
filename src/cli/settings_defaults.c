// Every default is a comment, so that a file goes on following the defaults that it leaves alone.
#include "cli/help.h"
#include "cli/option_table.h"
#include "cli/settings.h"

enum { RULE_COLUMNS = 36 };

static void print_comment(FILE *stream, const char *text) {
    fputs("# ", stream);
    help_print_wrapped(stream, text, 2, "# ");
}

static void print_play(FILE *stream) {
    fputs("\n[play]\n", stream);
    for (const char *const *name = play_settings; *name; name++) {
        const OptionRow *option = option_next(NULL, *name);
        Phrase help = option_help(option), value = options_value(&default_options, option);
        if (option->files) {
            help = phrase_of(FIRMWARE_HELP ", for games that need one; for example");
            value = phrase_of("~/roms/" FIRMWARE_EXAMPLE);
        }
        fputc('\n', stream);
        print_comment(stream, help.text);
        fprintf(stream, "#%s = %s\n", *name, value.text);
    }
}

static void print_keys(FILE *stream, Context context) {
    fprintf(stream, "\n[%s]\n", context_section(context).text);
    print_comment(stream, context_help(context));
    if (context < CONTEXT_RECORDING && action_is_in(ACTION_KEY, context))
        print_comment(stream,
                      phrase_of("Any key of the %s is an action too, such as key.f1 or key.space. "
                                "Since its games read keys, the defaults above that are letters "
                                "take Alt here, and F5, F9 and Tab become Alt+S, Alt+L and Alt+K.",
                                control_set_at(context)->title)
                          .text);
    for (int action = 1; action < ACTION_COUNT; action++) {
        if (!action_is_listed_under(action, context))
            continue;
        Phrase rule =
            phrase_of("#%s = %s", action_name(action).text, action_default(action, context));
        if (action_is_held(action))
            fprintf(stream, "%s\n", rule.text);
        else
            fprintf(stream, "%-*s # %s\n", RULE_COLUMNS, rule.text,
                    action_purpose(action, context).text);
    }
}

void settings_print_defaults(FILE *stream) {
    print_comment(stream, "Settings and keys for 'burnish play'. To change one, take the # off its "
                          "line. The command line wins over this file, and 'burnish settings' "
                          "checks it.");
    fprintf(stream, "version = %d\n", SETTINGS_VERSION);
    print_play(stream);
    fputs("\n[packs]\n", stream);
    print_comment(stream, "HD art for a game, by its name in the window's title or by its "
                          "fingerprint. Of several lines, the last lies on top. For example");
    fputs("#" PACK_LINE_EXAMPLE "\n\n[cores]\n", stream);
    print_comment(stream,
                  "The core for the games with an ending, by its name or its file. For example");
    fputs("#" CORE_ENDING_EXAMPLE " = " CORE_EXAMPLE "\n\n[core." CORE_EXAMPLE "]\n", stream);
    print_comment(
        stream,
        "Each core may have a section of options, which 'burnish cores GAME' lists. For example");
    fputs("#" CORE_OPTION_EXAMPLE "\n\n", stream);
    print_comment(stream, "An action takes keys, such as X, F5, Space, Comma, Left Ctrl, Keypad 8 "
                          "or Alt+Return, and a controller's buttons, alone or as in pad:back+a. "
                          "Keys replace its keys, and "
                          "buttons its buttons; 'none' removes both. The buttons are pad: and");
    Phrase buttons = {0};
    for (const PadControl *pad = pad_controls; pad->name; pad++)
        phrase_add(&buttons, " ", "%s", pad->name);
    print_comment(stream, buttons.text);
    print_keys(stream, CONTEXT_ALL);
    for (int context = 0; context < CONTEXT_ALL; context++)
        print_keys(stream, context);
}
