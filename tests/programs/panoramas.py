"""Panoramas and views of them, by arithmetic. A direction is (east, north, up), along an array's last axis."""
import numpy as np


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def centres(width, height):
    """Across and down, from 0 to 1."""
    return np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)


def photo_directions(width, height):
    u, v = centres(width, height)
    longitude, latitude = (u - 0.5) * 2 * np.pi, (0.5 - v) * np.pi
    return np.stack([np.cos(latitude) * np.sin(longitude), np.cos(latitude) * np.cos(longitude), np.sin(latitude)], -1)


def face_directions(side):
    """The six faces as the GL specification's table has them, where x is east, y is up and z is north."""
    s, t = (2 * part - 1 for part in centres(side, side))
    one = np.ones_like(s)
    faces = [(one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)]
    return [unit(np.stack([x, z, y], -1)) for x, y, z in faces]


def view_directions(orientation, fov, width, height):
    alpha, beta, gamma, screen = np.radians(orientation)
    cos, sin = np.cos, np.sin
    device = (np.array([[cos(alpha), -sin(alpha), 0], [sin(alpha), cos(alpha), 0], [0, 0, 1]])
              @ np.array([[1, 0, 0], [0, cos(beta), -sin(beta)], [0, sin(beta), cos(beta)]])
              @ np.array([[cos(gamma), 0, sin(gamma)], [0, 1, 0], [-sin(gamma), 0, cos(gamma)]]))
    u, v = centres(width, height)
    reach = np.tan(np.radians(fov) / 2)
    x, y = (2 * u - 1) * reach * width / height, (1 - 2 * v) * reach
    rays = np.stack([x * cos(screen) + y * sin(screen), y * cos(screen) - x * sin(screen), -np.ones_like(x)], -1)
    return unit(rays @ device.T)


def coded(directions):
    """Red is east, green is north and blue is up."""
    return 127.5 + 127.5 * directions


def rippled(directions):
    """Has detail everywhere, of one size on the sphere: a wave is 18 degrees long."""
    return 127.5 + 100 * np.sin(20 * directions + (1, 2, 3))


def bilinear(picture, u, v):
    height, width = picture.shape
    x, y = u * width - 0.5, v * height - 0.5
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    return sum(picture[top + j, (left + i) % width] * (1 - abs(x - left - i)) * (1 - abs(y - top - j))
               for i in (0, 1) for j in (0, 1))


def look_up_photo(photo, directions):
    east, north, up = np.moveaxis(directions, -1, 0)
    return bilinear(photo, 0.5 + np.arctan2(east, north) / (2 * np.pi), np.arccos(up) / np.pi)
