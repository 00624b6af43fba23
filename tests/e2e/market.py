"""Builds a market of 40 stalls and exports it: blender -b -P market.py -- OUT.glb

It uses what an author would: linked duplicates, a mirrored and a tilted object, a textured sign,
leaves cut by alpha, vertex colours, glowing glass and point lights. Blender's y is north.
"""

import math
import sys

import bpy


def material(name: str, colour: tuple[float, float, float]) -> bpy.types.Material:
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    surface(made).inputs["Base Color"].default_value = (*colour, 1)
    return made


def surface(of: bpy.types.Material) -> bpy.types.Node:
    return of.node_tree.nodes["Principled BSDF"]


def painted(name: str, side: int, pixel) -> bpy.types.Material:
    """`pixel` gives the colour and alpha at a point from 0 to 1."""
    image = bpy.data.images.new(name, side, side, alpha=True)
    points = [((x + 0.5) / side, (y + 0.5) / side) for y in range(side) for x in range(side)]
    image.pixels = [channel for u, v in points for channel in pixel(u, v)]
    image.pack()
    made = material(name, (1, 1, 1))
    texture = made.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    made.node_tree.links.new(texture.outputs["Color"], surface(made).inputs["Base Color"])
    if min(image.pixels[:][3::4]) < 1:
        made.node_tree.links.new(texture.outputs["Alpha"], surface(made).inputs["Alpha"])
        made.blend_method = "CLIP"
    return made


def part(add, paint: bpy.types.Material, at, size, tilt: float = 0) -> bpy.types.Object:
    add(location=at, rotation=(math.radians(tilt), 0, 0))
    made = bpy.context.object
    made.scale = [length / 2 for length in size]
    made.data.materials.append(paint)
    return made


def joined(name: str, parts: list[bpy.types.Object]) -> bpy.types.Object:
    bpy.ops.object.select_all(action="DESELECT")
    for each in parts:
        each.select_set(True)
    bpy.ops.object.join()
    bpy.ops.object.transform_apply()
    bpy.context.object.name = name
    return bpy.context.object


def linked_copy(original: bpy.types.Object, at, turn: float = 0) -> bpy.types.Object:
    copy = original.copy()
    copy.location = at
    copy.rotation_euler = (0, 0, math.radians(turn))
    bpy.context.collection.objects.link(copy)
    return copy


bpy.ops.wm.read_factory_settings(use_empty=True)
cube = bpy.ops.mesh.primitive_cube_add
plane = bpy.ops.mesh.primitive_plane_add
ball = bpy.ops.mesh.primitive_ico_sphere_add
wood = material("Wood", (0.25, 0.12, 0.05))
stone = material("Stone", (0.55, 0.5, 0.42))
glass = material("Glass", (1, 0.8, 0.4))
surface(glass).inputs["Emission"].default_value = (1, 0.6, 0.2, 1)


def stall(name: str, cloth: tuple[float, float, float], fruit: tuple[float, float, float]):
    stripes = painted(name, 64, lambda u, v: (*(cloth if u * 4 % 1 < 0.5 else (1, 0.95, 0.85)), 1))
    skin = material(name + " fruit", fruit)
    return joined(
        name,
        [part(cube, wood, (0, 0, 0.45), (2.4, 1, 0.9))]
        + [part(cube, wood, (x, 0.5, 1.3), (0.1, 0.1, 2.6)) for x in (-1.2, 1.2)]
        + [part(ball, skin, (x, -0.1, 1.05), (0.4, 0.4, 0.3)) for x in (-0.7, 0, 0.7)]
        + [part(plane, stripes, (0, -0.2, 2.4), (2.8, 1.8, 1), 15)],
    )


designs = [
    stall("Red stall", (0.8, 0.2, 0.15), (0.9, 0.3, 0.02)),
    stall("Blue stall", (0.15, 0.4, 0.7), (0.3, 0.6, 0.05)),
]
for row, (x, turn) in enumerate([(-10, 90), (-3.5, 90), (3.5, -90), (10, -90)]):
    for index in range(10):
        copy = linked_copy(designs[(row + index) % 2], (x, 3.4 * index - 14, 0), turn)
        copy.name = f"Stall {10 * row + index + 1}"
        copy.scale.x = -1 if index == 0 else 1
for design in designs:
    bpy.data.objects.remove(design)

# An arrow that points up on its left half, so that a flipped picture would show.
sign = painted(
    "Sign",
    128,
    lambda u, v: (
        (1, 0.85, 0.3, 1) if abs(u - 0.25) < (0.9 - v) / 5 and v > 0.1 else (0.1, 0.3, 0.3, 1)
    ),
)
joined(
    "Arch",
    [part(cube, stone, (x, 0, 1.8), (1, 1, 3.6)) for x in (-2, 2)]
    + [part(cube, stone, (0, 0, 4.1), (5.6, 1.2, 1))]
    + [part(plane, sign, (0, -0.62, 4.1), (2.4, 0.8, 1), 90)],
).location = (0, -18, 0)

leaves = painted(
    "Leaves",
    128,
    lambda u, v: (0.2, 0.5 + v / 4, 0.15, math.hypot(u * 4 % 1 - 0.5, v * 4 % 1 - 0.5) < 0.42),
)
trellis = joined("Trellis", [part(plane, leaves, (0, 0, 1.5), (3, 3, 1), 90)])
trellis.location = (-4.2, -18, 0)
linked_copy(trellis, (4.2, -18, 0)).rotation_euler.x = math.radians(12)

dyed = material("Dyed", (1, 1, 1))
dye = dyed.node_tree.nodes.new("ShaderNodeVertexColor")
dyed.node_tree.links.new(dye.outputs["Color"], surface(dyed).inputs["Base Color"])
globe = joined("Globe", [part(ball, dyed, (0, 0, 1.2), (2.4, 2.4, 2.4))])
colours = globe.data.color_attributes.new("Dye", "BYTE_COLOR", "CORNER")
globe.data.color_attributes.active_color = colours
for corner, loop in zip(colours.data, globe.data.loops, strict=True):
    height = globe.data.vertices[loop.vertex_index].co.z / 2.4
    corner.color = (height, 0.15, 1 - height, 1)
globe.location = (0, 22, 0)

post = joined(
    "Lantern",
    [
        part(cube, wood, (0, 0, 1.4), (0.12, 0.12, 2.8)),
        part(cube, glass, (0, 0, 3), (0.3, 0.3, 0.4)),
    ],
)
light = bpy.data.lights.new("Flame", "POINT")
light.color = (1, 0.6, 0.3)
for y in (-12, 1, 14):
    bulb = bpy.data.objects.new("Flame", light)
    bulb.parent = linked_copy(post, (1.9, y, 0))
    bulb.location = (0, 0, 3)
    bpy.context.collection.objects.link(bulb)
bpy.data.objects.remove(post)

bpy.ops.export_scene.gltf(filepath=sys.argv[-1], export_lights=True)
