"""What the monitor should show, worked out without the program's scaler."""

import operator
import subprocess

from qemu import Image

WIDTH, HEIGHT = 320, 200


def is_flame(red, green, blue):
    return red > 90 and red > blue + 50 and red >= green


def shows_fire(screen):
    return screen.share(is_flame) > 0.01


def shows_kiosk(screen):
    return screen.share(lambda red, green, blue: blue > 120 and blue > red + 60) > 0.6


def is_black(screen):
    return not screen.data.strip(b"\0")


def resample(image, width, height):
    """Nearest neighbour: each pixel takes the source pixel under its centre."""
    pick = operator.itemgetter(*[3 * ((2 * x + 1) * image.width // (2 * width)) + channel
                                 for x in range(width) for channel in range(3)])
    pitch = 3 * image.width
    sources = [(2 * y + 1) * image.height // (2 * height) for y in range(height)]
    rows = {y: bytes(pick(image.data[y * pitch:(y + 1) * pitch])) for y in set(sources)}
    return Image(width, height, b"".join(rows[y] for y in sources))


def rotate_anticlockwise(image):
    """Rotates the image by 90 degrees."""
    columns = [b"".join(image.pixel(x, y) for y in range(image.height)) for x in range(image.width)]
    return Image(image.height, image.width, b"".join(reversed(columns)))


def in_565(image):
    """What is left of the image in RGB565, for comparing."""
    channels = [image.data[i::3].translate(bytes(value & mask for value in range(256)))
                for i, mask in enumerate((0xF8, 0xFC, 0xF8))]
    return b"".join(channels)


def crop(image, left, top, width, height):
    starts = [3 * (y * image.width + left) for y in range(top, top + height)]
    return Image(width, height, b"".join(image.data[at:at + 3 * width] for at in starts))


def recording(program, arguments):
    """The frames that these arguments give without a display."""
    command = [program, "-c", "/dev/null", *arguments.split(), "--frames", "9000", "--record", "-"]
    size = len(f"P6\n{WIDTH} {HEIGHT}\n255\n") + 3 * WIDTH * HEIGHT
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while ppm := process.stdout.read(size):
            yield Image.from_ppm(ppm)


def assert_exact(screen, program, arguments, reduce=lambda frame: frame):
    """Every pixel of the screen is the upscaled pixel of one recorded frame."""
    seen = resample(screen, WIDTH, HEIGHT)
    assert shows_fire(seen), "there is no fire"
    assert resample(seen, screen.width, screen.height) == screen, "not a nearest-neighbour upscale"
    assert any(reduce(seen) == reduce(frame) for frame in recording(program, arguments)), \
        "the picture is none of the recorded frames"
