extends RefCounted
# A village on rolling ground, with one of each kind of collision shape.

const WALLS = 1
const BUSHES = 2
const SAMPLES = 31
const CELL = 16.0


static func build(root: Node) -> void:
	var ground = HeightMapShape3D.new()
	ground.map_width = SAMPLES
	ground.map_depth = SAMPLES
	var heights = PackedFloat32Array()
	for z in SAMPLES:
		for x in SAMPLES:
			heights.append((2.5 * sin(x * 0.45) * cos(z * 0.37) + sin(x * 0.9 + z * 1.3)) / CELL)
	ground.map_data = heights
	_add(root, StaticBody3D.new(), "ground", ground, Transform3D(Basis().scaled(Vector3.ONE * CELL), Vector3()))

	var barn = BoxShape3D.new()
	barn.size = Vector3(44, 18, 16)
	var silo = CylinderShape3D.new()
	silo.radius = 7
	silo.height = 30
	var dome = SphereShape3D.new()
	dome.radius = 11
	var tank = CapsuleShape3D.new()
	tank.radius = 6
	tank.height = 28
	var rock = ConvexPolygonShape3D.new()
	rock.points = PackedVector3Array([Vector3(-12, -6, -9), Vector3(11, -6, -10), Vector3(13, -6, 8), Vector3(-9, -6, 12), Vector3(-4, 12, -2), Vector3(5, 10, 3), Vector3(0, 0, 0)])
	var shed = BoxMesh.new()
	shed.size = Vector3(14, 16, 20)
	var buildings = {"barn": [barn, 0, 0], "silo": [silo, 45, -38], "dome": [dome, -48, 35], "tank": [tank, -42, -42], "rock": [rock, 44, 40], "shed": [shed.create_trimesh_shape(), 0, -58]}
	for id in buildings:
		var site = buildings[id]
		_add(root, StaticBody3D.new(), id, site[0], Transform3D(Basis(Vector3.UP, 0.4), Vector3(site[1], 2, site[2])))

	for index in 14:
		var bush = SphereShape3D.new()
		bush.radius = 5 + index % 3
		var area = Area3D.new()
		area.collision_layer = BUSHES
		area.add_to_group("sightline_foliage")
		_add(root, area, "bush%d" % index, bush, Transform3D(Basis(), Vector3(100 + 13 * (index % 4), 2, 0).rotated(Vector3.UP, index * 0.9)))


static func _add(root: Node, body: CollisionObject3D, id: String, shape: Shape3D, place: Transform3D) -> void:
	var collider = CollisionShape3D.new()
	collider.shape = shape
	collider.transform = place
	body.name = id
	body.add_child(collider)
	root.add_child(body)
