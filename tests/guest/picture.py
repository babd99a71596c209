"""What the monitor should show, worked out without the program's scaler."""

import operator
import subprocess

from qemu import Image

SIZES = {"vga": (320, 200), "portrait": (180, 320), "wide": (416, 200)}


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


def inside_bars(screen, width, height):
    """The middle of the screen, around which all must be black."""
    inside = crop(screen, (screen.width - width) // 2, (screen.height - height) // 2, width, height)
    assert sum(inside.data) == sum(screen.data), "the bars are not black"
    return inside


def recording(program, arguments, shape="vga"):
    """The frames that these arguments give without a display."""
    command = [program, "-c", "/dev/null", *arguments.split(), "--shape", shape,
               "--frames", "9000", "--record", "-"]
    width, height = SIZES[shape]
    size = len(f"P6\n{width} {height}\n255\n") + 3 * width * height
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while ppm := process.stdout.read(size):
            yield Image.from_ppm(ppm)


def assert_exact(screen, program, arguments, reduce=lambda frame: frame, shape="vga"):
    """Every pixel of the screen is the upscaled pixel of one recorded frame."""
    seen = resample(screen, *SIZES[shape])
    assert shows_fire(seen), "there is no fire"
    assert resample(seen, screen.width, screen.height) == screen, "not a nearest-neighbour upscale"
    frames = recording(program, arguments, shape)
    assert any(reduce(seen) == reduce(frame) for frame in frames), \
        "the picture is none of the recorded frames"
