tool
extends Reference
# Writes a Sightline match log in Godot's own axes. A unit faces along its -Z, and its origin is on the ground.

const Shapes = preload("shapes.gd")
const FOLIAGE_GROUP = "sightline_foliage"

var _file = File.new()


# `fields` are further fields of the match record, such as "name" or "allChecks".
func start(path, fields = {}):
	var error = _file.open(path, File.WRITE)
	if error != OK:
		push_error("Sightline cannot write %s (error %d)." % [path, error])
		return error
	write("match", {"axes": "godot", "tickRate": Engine.iterations_per_second}, fields)
	return OK


# Any record of the match log. Vectors and quaternions may be given as they are.
func write(type, fields, more = {}):
	var record = {"type": type}
	for part in [fields, more]:
		for key in part:
			record[key] = _plain(part[key])
	_file.store_line(JSON.print(record))


# Static bodies on the layers of `mask` become solids, and areas in FOLIAGE_GROUP become foliage.
func add_level(root, mask = 0xFFFFF, prefix = ""):
	for node in root.get_children():
		var id = prefix + node.name
		var is_solid = node is StaticBody and node.collision_layer & mask != 0
		if is_solid or (node is Area and node.is_in_group(FOLIAGE_GROUP)):
			_add_body(node, id, is_solid)
		add_level(node, mask, id + "/")


# Casts rays between random points of `area`, so that `sightline validate` can test the exported level.
# Call it from _physics_process.
func add_probes(world, area, count = 200, mask = 0xFFFFF):
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var space = world.direct_space_state
	for _index in count:
		var ends = []
		for _end in 2:
			# Godot's rays pass out of a shape that they start in, so both ends are lifted above whatever is there.
			var top = area.position + area.size * Vector3(random.randf(), 1, random.randf())
			var below = space.intersect_ray(top, top - Vector3(0, area.size.y, 0), [], mask)
			ends.append((below.position if below else top) + Vector3(0, random.randf_range(0.5, 4), 0))
		write("probe", {"from": ends[0], "to": ends[1], "blocked": not space.intersect_ray(ends[0], ends[1], [], mask).empty()})


func add_unit(id, team, fields = {}):
	write("unit", {"id": id, "team": team}, fields)


func add_pose(time, id, body, fields = {}):
	var place = body.global_transform
	write("pose", {"t": time, "id": id, "pos": place.origin, "rot": place.basis.get_rotation_quat()}, fields)


# The value of a pose's "look", for a head or a camera that faces along its -Z.
static func look_of(head):
	var way = -head.global_transform.basis.z.normalized()
	return [rad2deg(atan2(way.x, -way.z)), rad2deg(asin(clamp(way.y, -1, 1)))]


# Variables of a unit, or with a null id of the world.
func set_vars(time, id, vars):
	write("set", {"t": time, "vars": vars}, {} if id == null else {"id": id})


# Where a box of the level is now. `shape` is its CollisionShape, and `id` its body's path from the level's root.
func add_move(time, id, shape):
	write("move", {"t": time, "id": id, "center": shape.global_transform.origin, "yaw": look_of(shape)[0]})


func add_sound(time, id, loudness):
	write("sound", {"t": time, "id": id, "loudness": loudness})


func add_spawn(time, id):
	write("spawn", {"t": time, "id": id})


func add_share(time, from, to, on = true):
	write("share", {"t": time, "from": from, "to": to, "on": on})


# `rays` are the game's own, each a Dictionary of "from", "to" and "open".
func add_check(time, observer, target, spotted, terms = null, rays = null):
	write("claim", {"t": time, "observer": observer, "target": target, "spotted": spotted, "terms": terms, "rays": rays})


func finish(time):
	write("end", {"t": time})
	close()


func close():
	_file.close()


func _add_body(body, id, is_solid):
	var number = 0
	for holder in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var place = body.global_transform * body.shape_owner_get_transform(holder)
		for index in body.shape_owner_get_shape_count(holder):
			var shape = body.shape_owner_get_shape(holder, index)
			var record = Shapes.solid(shape, place) if is_solid else Shapes.foliage(shape, place)
			number += 1
			if record.empty():
				push_warning("Sightline leaves out the %s of %s." % [shape.get_class(), id])
				continue
			record.id = id if number == 1 else "%s#%d" % [id, number]
			write("solid" if is_solid else "foliage", record, body.get_meta("sightline") if body.has_meta("sightline") else {})


static func _plain(value):
	match typeof(value):
		TYPE_VECTOR3:
			return [value.x, value.y, value.z]
		TYPE_QUAT:
			return [value.x, value.y, value.z, value.w]
		TYPE_ARRAY:
			var list = []
			for item in value:
				list.append(_plain(item))
			return list
		TYPE_DICTIONARY:
			var fields = {}
			for key in value:
				fields[key] = _plain(value[key])
			return fields
	return value
