#include "tests/unit/support/gif_player.h"

#include <glob.h>
#include <png.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/modes/modes.h"
#include "system/signals.h"
#include "tests/unit/app/app_rig.h"

enum { PIXEL_BYTES = VGA_WIDTH * VGA_HEIGHT * 3 };

static const char PPM_HEADER[] = "P6\n320 200\n255\n";

static struct options options;

static void set_up(void)
{
    options_init(&options);
    options.scene = 3;
    options.seed.given = true;
    options.frames = 3;
    options.skip = 40;
    signals_block();
}

static enum exit_code record(const char *name)
{
    snprintf(options.record, sizeof options.record, "%s", scratch_path(name));
    enum exit_code code = start_app(&options);
    if (code == EXIT_DONE)
        code = run_record(&playback);
    app_finish(&app);
    return code;
}

static const char *recorded_ppm(void)
{
    size_t size;

    ck_assert_int_eq(record("fire.ppm"), EXIT_DONE);
    const char *ppm = read_whole_file(scratch_path("fire.ppm"), &size);
    ck_assert_uint_eq(size, strlen(PPM_HEADER) + PIXEL_BYTES);
    ck_assert_mem_eq(ppm, PPM_HEADER, strlen(PPM_HEADER));
    ck_assert_msg(memchr(ppm, UINT8_MAX, size), "something burns brightly");
    return ppm + strlen(PPM_HEADER);
}

START_TEST(a_png_holds_the_last_frame)
{
    static uint8_t pixels[PIXEL_BYTES];
    png_image image = {.version = PNG_IMAGE_VERSION};

    ck_assert_int_eq(record("fire.PNG"), EXIT_DONE);
    ck_assert(png_image_begin_read_from_file(&image, scratch_path("fire.PNG")));
    ck_assert(image.width == VGA_WIDTH && image.height == VGA_HEIGHT);
    image.format = PNG_FORMAT_RGB;
    ck_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    options.skip += options.frames - 1; /* a frame is a step */
    options.frames = 1;
    ck_assert_mem_eq(pixels, recorded_ppm(), PIXEL_BYTES);
}
END_TEST

static const struct {
    const char *shape;
    int width, height;
} shapes[] = {{"auto", 320, 200}, {"vga", 320, 200}, {"portrait", 180, 320}, {"wide", 416, 200}};

START_TEST(every_format_has_the_size_of_the_shape)
{
    struct diagnostics diagnostics = {0};
    png_image png = {.version = PNG_IMAGE_VERSION};
    int width = shapes[_i].width, height = shapes[_i].height;
    char header[32];
    size_t size;

    ck_assert(options_set(&options, option_named("shape"), shapes[_i].shape, &diagnostics));
    ck_assert(!record("fire.png") && !record("fire.gif") && !record("fire.ppm"));

    ck_assert(png_image_begin_read_from_file(&png, scratch_path("fire.png")));
    ck_assert((int)png.width == width && (int)png.height == height);
    png_image_free(&png);

    GifFileType *gif = read_gif(scratch_path("fire.gif"));
    ck_assert(gif->SWidth == width && gif->SHeight == height);
    DGifCloseFile(gif, NULL);

    int length = snprintf(header, sizeof header, "P6\n%d %d\n255\n", width, height);
    ck_assert_mem_eq(read_whole_file(scratch_path("fire.ppm"), &size), header, (size_t)length);
    ck_assert_int_eq((int)size, length + 3 * width * height);
}
END_TEST

/* The last frame of each of these GIFs starts one second after the first. */
static const struct {
    int scene, steps_per_second;
    int fps_option, frames;
    int centiseconds; /* Of the whole GIF. */
} gifs[] = {
    {.scene = 3,
     .steps_per_second = 70,
     .fps_option = AUTOMATIC,
     .frames = 51,
     .centiseconds = 102},
    {.scene = 2, .steps_per_second = 60, .fps_option = 1000, .frames = 51, .centiseconds = 102},
    {.scene = 2, .steps_per_second = 60, .fps_option = 30, .frames = 31, .centiseconds = 103},
};

START_TEST(a_gif_holds_every_frame_and_plays_at_the_true_speed)
{
    static GifColorType canvas[VGA_HEIGHT][VGA_WIDTH];
    int centiseconds = 0;

    options.scene = gifs[_i].scene;
    options.fps = gifs[_i].fps_option;
    options.frames = gifs[_i].frames;
    ck_assert_int_eq(record("fire.gif"), EXIT_DONE);

    GifFileType *gif = read_gif(scratch_path("fire.gif"));
    ck_assert_int_eq(gif->ImageCount, gifs[_i].frames);
    for (int image = 0; image < gif->ImageCount; image++) {
        int delay = paint_gif_image(gif, image, canvas);

        ck_assert_int_ge(delay, 2);
        centiseconds += delay;
    }
    DGifCloseFile(gif, NULL);
    ck_assert_int_eq(centiseconds, gifs[_i].centiseconds);

    options.frames = 1 + gifs[_i].steps_per_second;
    ck_assert_mem_eq(canvas, recorded_ppm(), PIXEL_BYTES);
}
END_TEST

static void expect_untouched(const char *name)
{
    glob_t drafts;

    ck_assert_str_eq(read_whole_file(scratch_path(name), NULL), "precious");
    ck_assert_int_eq(glob(scratch_path(".kmsfire*"), 0, NULL, &drafts), GLOB_NOMATCH);
}

static const char *const names[] = {"old.gif", "old.png", "old.ppm"};

START_TEST(a_full_disk_leaves_the_old_file)
{
    struct rlimit before;

    scratch_file(names[_i], "precious", 8);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, before.rlim_max});
    enum exit_code code = record(names[_i]);
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert_int_eq(code, EXIT_FAILED);
    expect_log("cannot write");
    expect_untouched(names[_i]);
}
END_TEST

START_TEST(an_interruption_leaves_the_old_file)
{
    scratch_file("old.gif", "precious", 8);
    raise(SIGINT);
    ck_assert_int_eq(record("old.gif"), EXIT_FAILED);
    expect_log("interrupted");
    expect_untouched("old.gif");
}
END_TEST

static const int quit_signals[] = {SIGTERM, SIGINT, SIGHUP};

START_TEST(a_signal_ends_a_stream_that_nobody_reads)
{
    int ends[2], status;
    char first_byte;

    signal(SIGHUP, SIG_DFL); /* In case the tests run under nohup. */
    signals_block();
    ck_assert_int_eq(pipe(ends), 0);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        snprintf(options.record, sizeof options.record, "-");
        options.frames = 100;
        start_app(&options);
        _exit(run_record(&playback));
    }
    ck_assert_int_gt(child, 0);
    ck_assert_int_eq(read(ends[0], &first_byte, 1), 1);
    kill(child, quit_signals[_i]);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status));
}
END_TEST

START_TEST(a_link_and_the_permissions_survive)
{
    struct stat status;

    ck_assert(chmod(scratch_file("target", "", 0), 0640) == 0);
    ck_assert(symlink("target", scratch_path("link.png")) == 0);
    ck_assert_int_eq(record("link.png"), EXIT_DONE);
    ck_assert(stat(scratch_path("target"), &status) == 0);
    ck_assert(status.st_size > 0 && (status.st_mode & 0777) == 0640);
}
END_TEST

START_TEST(mistakes_are_named)
{
    ck_assert_int_eq(record("fire.jpg"), EXIT_BAD_INPUT);
    expect_log(".gif, .png, .ppm or .wav");
    ck_assert_int_eq(record("nowhere/fire.gif"), EXIT_FAILED);
    expect_log("No such file");
    snprintf(options.palette, sizeof options.palette, "gray");
    ck_assert_int_eq(record("fire.gif"), EXIT_BAD_INPUT);
    expect_log("(nearest: grey)");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_png_holds_the_last_frame);
    ADD_TABLE_TEST(tests, every_format_has_the_size_of_the_shape, shapes);
    ADD_TABLE_TEST(tests, a_gif_holds_every_frame_and_plays_at_the_true_speed, gifs);
    ADD_TABLE_TEST(tests, a_full_disk_leaves_the_old_file, names);
    tcase_add_test(tests, an_interruption_leaves_the_old_file);
    ADD_TABLE_TEST(tests, a_signal_ends_a_stream_that_nobody_reads, quit_signals);
    tcase_add_test(tests, a_link_and_the_permissions_survive);
    tcase_add_test(tests, mistakes_are_named);
}
