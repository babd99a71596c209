#include "options/options.h"

#define FIELD(name) offsetof(struct options, name)

const struct option_row option_table[] = {
    {"scene", 's', OPTION_SCENE, FIELD(scene), "NAME", "hearth",
     .help = "hearth, bonfire, candle or classic"},
    {"set", 0, OPTION_PARAM, FIELD(tuning), "NAME=VALUE",
     .help = "a parameter of the scene (see --list params); repeatable"},
    {"palette", 'p', OPTION_PALETTE, FIELD(palette), "NAME|FILE", "fire",
     .help = "a built-in palette or a palette file"},
    {"text", 0, OPTION_TEXT, FIELD(text), "STRING", .help = "words that burn; \\n breaks a line"},
    {"font", 0, OPTION_PATH, FIELD(font), "FILE", .help = "the font for --text and --clock"},
    {"clock", 0, OPTION_CLOCK, FIELD(clock), "FORMAT",
     .help = "burn the time; FORMAT is strftime's, %H:%M if left out"},
    {"logo", 0, OPTION_PATH, FIELD(logo), "FILE", .help = "a PNG that burns"},
    {"unlit", 0, OPTION_SWITCH, FIELD(unlit), .help = "start cold and wait for ignition"},
    {"seed", 0, OPTION_SEED, FIELD(seed), "N", "random", .help = "the same seed repeats a run"},
    {"quality", 0, OPTION_CHOICE, FIELD(quality), "auto|high|low", "auto",
     .help = "what the fluid may cost"},

    {"output", 'o', OPTION_CHOICE, FIELD(output), "auto|kms|terminal", "auto",
     .help = "the display, or a preview in the terminal"},
    {"device", 0, OPTION_PATH, FIELD(device), "PATH", .help = "use only this card"},
    {"connector", 0, OPTION_TEXT, FIELD(connector), "NAME",
     .help = "use only this connector (see --list displays)"},
    {"mode", 0, OPTION_MODE, FIELD(mode), "current|preferred|WxH[@HZ]", "current",
     .help = "the display mode"},
    {"scale", 0, OPTION_CHOICE, FIELD(scale), "fill|aspect|integer", "fill",
     .help = "whole screen, 4:3, or whole-number factors"},
    {"rotate", 0, OPTION_CHOICE, FIELD(rotate), "auto|0|90|180|270", "auto",
     .help = "turn the picture clockwise"},
    {"margin", 0, OPTION_NUMBER, FIELD(margin), "PERCENT", "0", .max = 25,
     .help = "a black border on each side, for overscan"},
    {"format", 0, OPTION_CHOICE, FIELD(format), "auto|xrgb8888|rgb565", "auto",
     .help = "the scan-out format"},
    {"fps", 0, OPTION_NUMBER, FIELD(fps), "N", "auto", .min = 1, .max = 1000,
     .help = "show at most so many frames a second"},
    {"vt", 0, OPTION_NUMBER, FIELD(vt), "N", "auto", .min = 1, .max = 63, .help = "the VT to use"},
    {"lock", 0, OPTION_SWITCH, FIELD(lock),
     .help = "public keyboard: no quit keys, no VT switching"},

    {"saver", 0, OPTION_SWITCH, FIELD(saver), .command_line_only = true,
     .help = "burn now, exit at the first input"},
    {"watch", 0, OPTION_SWITCH, FIELD(watch), .command_line_only = true,
     .help = "stay resident; burn whenever the machine is idle"},
    {"idle", 0, OPTION_DURATION, FIELD(idle), "DURATION", "5m",
     .help = "so long without input is idle; implies --watch"},
    {"blank-after", 0, OPTION_DURATION, FIELD(blank_after), "DURATION", "never",
     .help = "go dark after burning so long"},
    {"blank", 0, OPTION_CHOICE, FIELD(blank), "off|black", "off",
     .help = "power the display down, or only show black"},

    {"record", 0, OPTION_PATH, FIELD(record), "FILE", .command_line_only = true,
     .help = "write .gif, .png or .ppm instead; - streams PPMs"},
    {"frames", 0, OPTION_NUMBER, FIELD(frames), "N", "auto", .min = 1, .max = INT_MAX,
     .help = "stop after N frames; auto is endless, or 300 recorded"},
    {"skip", 0, OPTION_NUMBER, FIELD(skip), "N", "0", .max = 1000000, .help = "run N steps first"},
    {"config", 'c', OPTION_PATH, FIELD(config), "FILE", .command_line_only = true,
     .help = "read this, not " SYSCONFDIR "/kmsfire.conf"},
    {"list", 0, OPTION_CHOICE, FIELD(list), "scenes|params|palettes|displays|inputs",
     .command_line_only = true, .help = "print tab-separated rows"},
    {"stats", 0, OPTION_SWITCH, FIELD(stats), .help = "print frame rate and times on exit"},
    {"restore", 0, OPTION_SWITCH, FIELD(restore), .command_line_only = true,
     .help = "repair the console after a crash"},
    {"verbose", 'v', OPTION_SWITCH, FIELD(verbose), .help = "say what is found and done"},
    {"help", 'h', OPTION_SWITCH, FIELD(help), .command_line_only = true, .help = "print this"},
    {"version", 'V', OPTION_SWITCH, FIELD(version), .command_line_only = true,
     .help = "print the version"},
};

const int option_count = (int)COUNT(option_table);

bool option_is_negatable(const struct option_row *row)
{
    return (row->kind == OPTION_SWITCH || row->kind == OPTION_CLOCK) && !row->command_line_only;
}
