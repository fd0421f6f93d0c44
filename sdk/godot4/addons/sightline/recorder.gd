@tool
extends RefCounted
# Writes a Sightline match log in Godot's own axes. A unit faces along its -Z, and its origin is on the ground.

const Level = preload("level.gd")
const Lines = preload("lines.gd")
const Rules = preload("rules.gd")
const Shapes = preload("shapes.gd")
const FOLIAGE_GROUP = Level.FOLIAGE_GROUP

var _file: FileAccess
var _path := ""
var _size := 0
var _error: int = OK
var _lines := Lines.new()
var _level := Level.new(_lines)
var _time := -1.0


# `fields` are further fields of the match record, such as "name", "rules" or "allChecks".
func start(path: String, fields: Dictionary = {}) -> int:
	close()
	_lines = Lines.new()
	_level = Level.new(_lines)
	_time = -1.0
	_path = path
	_size = 0
	_file = FileAccess.open(path, FileAccess.WRITE)
	_error = FileAccess.get_open_error()
	if _error != OK:
		_file = null
		push_error("Sightline cannot write %s (error %d)." % [path, _error])
		return _error
	var all := fields.duplicate()
	all["rulesToml"] = Rules.embedded(fields, path.get_base_dir())
	write("match", {"axes": "godot", "tickRate": Engine.physics_ticks_per_second}, all)
	return OK


# Any record of the match log. Vectors and quaternions may be given as they are.
func write(type: String, fields: Dictionary, more: Dictionary = {}) -> void:
	_lines.add(type, fields, more)
	_store()


# Colliders on the layers of `mask` become solids, and those in FOLIAGE_GROUP become foliage. The log then keeps up
# with them as they move, appear and go.
func add_level(root: Node, mask: int = Level.ALL_LAYERS, prefix: String = "") -> void:
	_level.add(root, mask, prefix)
	_store()


# Reads a GridMap again, after one of its cells has been given another item.
func refresh(node: Node) -> void:
	_level.refresh(node)


# Casts rays between random points of `area`, so that `sightline validate` can test the exported level.
# Call it from _physics_process.
func add_probes(world: World3D, area: AABB, count: int = 200, mask: int = Level.ALL_LAYERS) -> void:
	_level.add_probes(world, area, count, mask)
	_store()


# An id or a team may be text or a whole number.
func add_unit(id, team, fields: Dictionary = {}) -> void:
	write("unit", {"id": id, "team": team}, fields)


# The colliders in and under `body` are no part of the map. The first pose of each tick also brings the map up to date.
func add_pose(time: float, id, body: Node3D, fields: Dictionary = {}) -> void:
	_level.leave_out(body)
	if time > _time:
		if _file != null and int(time) > int(_time):
			_file.flush()
		_time = time
		_level.follow(time)
	var place := body.global_transform
	write("pose", {"t": time, "id": id, "pos": place.origin, "rot": place.basis.get_rotation_quaternion()}, fields)


# The value of a pose's "look", for a head or a camera that faces along its -Z.
static func look_of(head: Node3D) -> Array:
	var way := -head.global_transform.basis.z.normalized()
	return [rad_to_deg(atan2(way.x, -way.z)), rad_to_deg(asin(clamp(way.y, -1, 1)))]


# Variables of a unit, or with a null id of the world.
func set_vars(time: float, id, vars: Dictionary) -> void:
	write("set", {"t": time, "vars": vars}, {} if id == null else {"id": id})


# Where a box that you wrote yourself is now. Those of add_level need no such call.
func add_move(time: float, id, shape: Node3D) -> void:
	if not _level.follows(str(id)):
		var place := shape.global_transform
		write("move", {"t": time, "id": id, "center": place.origin, "yaw": Shapes.yaw_of(place.basis)})


func add_sound(time: float, id, loudness: float) -> void:
	write("sound", {"t": time, "id": id, "loudness": loudness})


func add_spawn(time: float, id) -> void:
	write("spawn", {"t": time, "id": id})


func add_share(time: float, from, to, on: bool = true) -> void:
	write("share", {"t": time, "from": from, "to": to, "on": on})


# `terms` is a Dictionary of the game's own figures. `rays` are its own too, each a Dictionary of "from", "to" and "open".
func add_check(time: float, observer, target, spotted: bool, terms = null, rays = null) -> void:
	write("claim", {"t": time, "observer": observer, "target": target, "spotted": spotted, "terms": terms, "rays": rays})


func finish(time: float) -> int:
	_level.close()
	write("end", {"t": time})
	return close()


# Gives OK if all was written, and no record was spoilt by a number that is not finite.
func close() -> int:
	_level.close()
	_store()
	if _file != null:
		_file.close()
		_check_size()
	_file = null
	return ERR_INVALID_DATA if _error == OK and _lines.doubted.size() > 0 else _error


func _store() -> void:
	var bytes := _lines.take().to_utf8_buffer()
	if _file != null and bytes.size() > 0:
		_file.store_buffer(bytes)
		_size += bytes.size()


# A write that fails, as on a full disk, leaves no error behind. So the file is measured.
func _check_size() -> void:
	var written := FileAccess.open(_path, FileAccess.READ)
	if written == null or written.get_length() != _size:
		_error = ERR_FILE_CANT_WRITE
		push_error("Sightline could not write all of %s." % _path)
