extends Node
# For Godot 3 and 4 alike. In second N, "eye" looks north at "mark" along x = 20 N, 1 m up, past one kind of collider.

const Recorder = preload("res://addons/sightline/recorder.gd")
const LANES = 15

var is_4 = Engine.get_version_info().major == 4
var recorder = Recorder.new()
var tick = -1
var nodes = {}


func make(type, parent = null, id = "", where = Vector3()):
	var made = ClassDB.call("instantiate" if is_4 else "instance", type + "3D" if ClassDB.class_exists(type + "3D") else type)
	if parent != null:
		made.name = id
		made.transform.origin = where
		parent.add_child(made)
		nodes[id] = made
	return made


func box(size):
	var shape = make("BoxShape")
	shape.set("size" if is_4 else "extents", size if is_4 else size / 2)
	return shape


func body(type, id, where, shape, parent = self):
	if type == "KinematicBody" and is_4:
		type = "CharacterBody"
	make("CollisionShape", make(type, parent, id, where), id + "_shape").shape = shape
	return nodes[id]


func csg_box(parent, id, where, size):
	var made = make("CSGBox", parent, id, where)
	for index in 3:
		made.set("size" if is_4 else ["width", "height", "depth"][index], size if is_4 else size[index])
	return made


func _ready():
	csg_box(self, "csg", Vector3(0, 2, 0), Vector3(6, 4, 1)).use_collision = true
	csg_box(nodes.csg, "window", Vector3(0, 0.5, 0), Vector3(2, 2, 2)).operation = 2

	var library = MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, SphereMesh.new())
	library.set_item_shapes(0, [box(Vector3(2, 2, 0.5)), make("Node3D" if is_4 else "Spatial", self, "offset", Vector3(0, 0, 0.5)).transform])
	make("GridMap", self, "grid", Vector3(18.5, 0, 0)).mesh_library = library
	# 16 is a quarter turn about Y, which takes Z to X.
	nodes.grid.callv("set_cell_item", [Vector3(0, 0, -1), 0, 16] if is_4 else [0, 0, -1, 0, 16])

	body("KinematicBody", "scaled", Vector3(40, 0, 0), box(Vector3(1, 1, 3))).rotation_degrees.y = 90
	nodes.scaled.scale = Vector3(2, 2, 2)
	nodes.scaled_shape.transform.origin = Vector3(1, 0.5, 0)

	var flat = make("ConvexPolygonShape")
	flat.points = [Vector3(-2, 4, 0), Vector3(-2, 4, 0), Vector3(2, 4, 0), Vector3(2, 0, 0), Vector3(-2, 0, 0)]
	body("StaticBody", "flat", Vector3(60.5, 0, 0), flat)

	var capsule = make("CapsuleShape")
	capsule.radius = 1
	capsule.height = 4 if is_4 else 2
	body("StaticBody", "capsule", Vector3(80, 2, 0), capsule).rotation_degrees.x = 0 if is_4 else 90

	var ball = make("SphereShape")
	ball.radius = 1
	body("StaticBody", "egg", Vector3(100, 1, 0), ball).scale = Vector3(1, 2, 1)
	body("StaticBody", "door", Vector3(126, 1, 0), box(Vector3(4, 2, 0.2))).rotation_degrees.y = 30
	body("KinematicBody", "ball", Vector3(140, 1, -5), ball)
	body("StaticBody", "fallen", Vector3(180, 1, 0), box(Vector3(4, 2, 1)))
	body("StaticBody", "hut", Vector3(200, 1, 20), box(Vector3(4, 4, 4)))
	body("StaticBody", "grown", Vector3(223, 1, 0), box(Vector3(2, 2, 1)))
	body("StaticBody", "glass", Vector3(240, 1, 0), box(Vector3(4, 2, 1))).collision_layer = 2

	var cube = make("BoxMesh" if is_4 else "CubeMesh")
	cube.size = Vector3(2, 2, 2)
	body("StaticBody", "mirrored", Vector3(260, 1, 0), cube.create_trimesh_shape()).scale = Vector3(-1, -1, -1)
	body("StaticBody", "shutter", Vector3(280, 1, 0), box(Vector3(4, 2, 1)))
	nodes.shutter_shape.disabled = true
	body("Area", "hedge", Vector3(0, 2, 100), capsule).add_to_group("sightline_foliage")
	body("StaticBody", "floor", Vector3(), make("WorldBoundaryShape" if is_4 else "PlaneShape"))
	for id in ["eye", "mark"]:
		body("KinematicBody", id, Vector3(0, 50, 0), box(Vector3(0.5, 0.5, 0.5)))
	if OS.get_environment("EXTRA") == "crowd":
		for index in 2000:
			body("StaticBody", "crate%d" % index, Vector3(index, 1, 200), box(Vector3(0.5, 2, 1)))
	if OS.get_environment("EXTRA") == "soft":
		make("SoftBody", self, "cloth")

	recorder.start("res://lanes.jsonl", {"rulesToml": "[spotting]\nproximity = 0"})
	nodes.flat.collision_layer = 4
	recorder.add_level(self, 4)
	recorder.add_level(self, 1)
	for id in ["eye", "mark"]:
		recorder.add_unit(id, id, {"class": "infantry", "viewRange": 400, "camo": 0, "spotters": [Vector3.UP], "checkPoints": [Vector3.UP]})


func _physics_process(_delta):
	tick += 1
	if tick > 60 and tick <= 90:
		nodes.door.transform.origin.x = 126 - (tick - 60) / 5.0
		nodes.door.rotation_degrees.y = 30 - (tick - 60)
	if tick > 200 and tick <= 220:
		nodes.ball.transform.origin.z = -5 + (tick - 200) / 4.0
	if tick == 235:
		body("StaticBody", "built", Vector3(160, 1, 0), box(Vector3(4, 2, 1)))
	if tick == 265:
		nodes.fallen.free()
	if tick == 300:
		nodes.grown_shape.shape.set("size" if is_4 else "extents", Vector3(8, 2, 1) / (1 if is_4 else 2))
	if tick == 400:
		nodes.shutter_shape.disabled = false
	for id in ["eye", "mark"]:
		nodes[id].transform.origin = Vector3(20 * floor(tick / 30.0), 0, 20 if id == "eye" else -20)
		recorder.add_pose(tick / 30.0, id, nodes[id])
	if tick == 5:
		for lane in [0, 1, 2, 4, 6, 13]:
			recorder.add_probes(get_viewport().call("find_world_3d" if is_4 else "find_world"), AABB(Vector3(20 * lane - 7, -1, -5), Vector3(14, 10, 10)), 100, 1)
	if tick == LANES * 30:
		get_tree().quit(recorder.finish(LANES))
