kmsfire(1)

# NAME

kmsfire - a fire and kiosk screensaver for the Linux console

# SYNOPSIS

*kmsfire* [_OPTION_]...

# DESCRIPTION

kmsfire takes the DRM/KMS display and shows a 320x200, 256-colour fire on every
connected monitor. It starts from a VT login, under sudo or over SSH, and gives
the console back however it ends. It needs the group *video*; for a mouse, a
touch screen or *--watch* it also needs the group *input*.

A _DURATION_ is written *90*, *90s*, *5m* or *1h*.

# OPTIONS

## The picture

*-s*, *--scene* _NAME_
	*hearth* (the default), *bonfire*, *candle* or *classic*.

*--set* _NAME_=_VALUE_
	Set a parameter of the scene. Repeatable. *--list params* shows the names,
	values and ranges.

*-p*, *--palette* _NAME_|_FILE_
	A name from *--list palettes*, or a GIMP, JASC, Fractint, hex or raw palette
	file of at most 1 MB. The default, *fire*, is the scene's own.

*--text* _STRING_
	Words that burn, in UTF-8. *\\n* breaks a line.

*--font* _FILE_
	The font for *--text* and *--clock*. The default is DejaVu Sans Bold.

*--clock*[=_FORMAT_], *--no-clock*
	Burn the time. _FORMAT_ is as for *strftime*(3); the default is *%H:%M*.

*--logo* _FILE_
	A PNG whose shape burns.

*--unlit*, *--no-unlit*
	Start cold and wait for ignition.

*--seed* _N_
	The same seed and options give the same frames from one build. The default
	is *random*.

*--quality* auto|high|low
	What the fluid may cost. *auto* starts at *high*, steps down to *low* while
	frames run late, and then lowers the frame rate. It records as *high*.

## The display

*-o*, *--output* auto|kms|terminal
	*auto* takes the display if a card can be had and no desktop session is
	around it, and otherwise previews in the terminal and says why. *kms* waits
	for a card and a monitor; as root it takes the screen from a compositor by
	switching VTs.

*--device* _PATH_, *--connector* _NAME_
	Use one card, or one connector. The default is every connected one.

*--mode* current|preferred|_W_x_H_[i][@_HZ_]
	*current*, the default, keeps the mode that is set and falls back to the
	monitor's preferred one.

*--scale* fill|aspect|integer
	The whole screen (the default); 4:3 as on a VGA monitor; or the whole-number
	factors nearest to 4:3.

*--rotate* auto|0|90|180|270
	Turn the picture clockwise. *auto* follows the panel's orientation.

*--margin* _PERCENT_
	A black border of 0 to 25 percent on each side, for a TV's overscan.

*--format* auto|xrgb8888|rgb565
	The scan-out format. *auto* takes the one that the card prefers.

*--fps* _N_
	Show at most _N_ frames a second. The fire keeps its speed.

*--vt* _N_
	The VT to use. The default is the one that it runs on, else a free one
	above 6.

*--lock*, *--no-lock*
	For a public keyboard: no quit keys and no VT switching. Signals, *chvt*(1)
	and the keys of an SSH terminal still work.

## The screensaver

*--saver*
	Burn now, and exit at the first input.

*--watch*
	Stay resident, and burn whenever the machine is idle. This is no screen
	lock.

*--idle* _DURATION_
	How long without input counts as idle; the default is *5m*. On the command
	line it implies *--watch*.

*--blank-after* _DURATION_
	After burning so long without input, fade out and stop simulating. The
	default is *never*.

*--blank* off|black
	Power the display down (the default), or only show black.

## Other

*--record* _FILE_
	Use no display. A *.gif* holds every frame and plays 50 a second; *.png* and
	*.ppm* hold the last; *-* streams binary PPMs to stdout. One step a frame,
	unpaced. A failed or interrupted recording leaves an existing file as it was.

*--frames* _N_
	Stop after _N_ frames. The default is endless, or 300 when recording.

*--skip* _N_
	Run _N_ steps, at most a million, before the first frame.

*-c*, *--config* _FILE_
	Read _FILE_ instead of _/etc/kmsfire.conf_. _/dev/null_ reads none.

*--list* scenes|params|palettes|displays|inputs
	Print tab-separated rows with no header. *scenes* and *palettes*: name, help.
	*params*: name, value, minimum, maximum, help. *displays*: card, connector,
	verdict, current mode, offered modes. *inputs*: node, name, kind, verdict.

*--stats*, *--no-stats*
	On exit, print the frame rate, the time per stage and the late frames.

*--restore*
	Return the active VT, or the one named by *--vt*, to text and keys after a
	crash. It reads no config file.

*-v*, *--verbose*, *--no-verbose*
	Say what is found and done. Keys are never logged.

*-h*, *--help*; *-V*, *--version*
	Print a summary, or the version.

# KEYS

Keys are known by their place on a US keyboard; in a terminal, by their letter.

[[ Space, Enter, a remote's OK
:[ ignite; when lit, flare up
|  Up, Down
:  choose a parameter
|  Left, Right
:  change it; with Shift, by ten steps
|  Tab, 1 to 4
:  next scene, that scene
|  C
:  next palette
|  X, R, P
:  extinguish, reset the parameters, pause
|  V
:  view: picture, heat, oxygen, fuel
|  H, F1
:  help
|  Esc, Q, Ctrl+C, a remote's Exit
:  quit
|  Ctrl+Alt+Fn
:  switch VT
|  click, touch, drag
:  ignite and stir there

On exit, changed parameters are printed as options, ready to paste.

# CONFIG FILE

_/etc/kmsfire.conf_ is an INI file in UTF-8, of at most 1 MB and 199 bytes a line.
Keys are the long options, and a section named after a scene holds its
parameters. The command line wins. *--watch*, *--saver*, *--record*, *--list* and
*--restore* work on the command line only.

```
scene = candle
idle = 5m

[candle]
wind = 0.2
```

Letter case, spaces and *\_* for *-* do not matter in names. A switch is yes, true,
on or 1, or no, false, off or 0. *#* and *;* start a comment, except inside a
quoted value. Relative file names start from the config file's folder.

# SIGNALS

TERM, INT and HUP end it cleanly. With *--watch*, USR1 starts the fire now and
USR2 counts as input. A second process, *fire-guard*, sleeps until kmsfire dies
and then repairs the console.

# EXIT STATUS

0 when done, 1 if it failed while running, 2 for a bad option, config file or
input file.

# UNITS

*kmsfire-saver.service* runs *--watch* on VT 9. *kmsfire.service* burns from boot
on VT 8. Enable one or the other.

# AUTHORS

The classic fire follows Adam Parusel's "Simple Fire Effect". The fluid fire
follows Hugo Elias's "Fluid Fire", on Jos Stam's solver.
