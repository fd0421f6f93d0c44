@tool
extends RefCounted
# One shape of a collider, and what the log says of it so far.

signal reshaped

const Lines = preload("lines.gd")
const Shapes = preload("shapes.gd")
const TOLERANCE = 0.001
const SECONDS_TO_SETTLE = 0.5
const SECONDS_OF_A_DOUBT = 1.0

var is_settling := false

var _lines: Lines
var _name: String
var _id := "" # Of its record, while the map has one.
var _versions := 0
var _type := ""
var _shape: Resource
var _is_edited := false
var _bounds: AABB
var _place: Transform3D
var _declared: Transform3D
var _is_box := false
var _changed := 0.0
var _doubt := {}


func _init(lines: Lines, name: String) -> void:
	_lines = lines
	_name = name


# Writes what has happened to it. If anything has, it gives touches round where it was and where it is.
func update(time: float, before: float, type: String, shape: Resource, place: Transform3D, extra: Dictionary) -> Array:
	var is_new := type != _type
	var is_reshaped := shape != _shape or _is_edited
	var touches := []
	var last := _place
	if is_new or is_reshaped or (type != "" and not _is_near(place, _place)):
		if _type != "":
			touches.append(_touch())
		if is_reshaped:
			_take(shape)
		_type = type
		_place = place
		if _type != "":
			touches.append(_touch())

	if is_new:
		_remove(time)
		_write(time, extra)
	elif touches.size() > 0 and _is_box and not is_reshaped and _is_move():
		if _changed < before: # Otherwise it would glide here from where it last stopped.
			_move(before, last)
		_move(time, place)
	elif touches.size() > 0:
		_remove(time)
		is_settling = true
	if touches.size() > 0:
		_changed = time
	if is_settling and time >= _changed + SECONDS_TO_SETTLE:
		_write(time, extra)
	elif is_settling:
		_doubt_motion(time, last.origin.distance_to(_place.origin))
	return touches


func _take(shape: Resource) -> void:
	if _shape != null:
		_shape.changed.disconnect(_on_changed)
	_shape = shape
	if _shape != null:
		_shape.changed.connect(_on_changed)
	_bounds = Shapes.bounds_of(shape)
	_is_edited = false


func _on_changed() -> void:
	_is_edited = true
	emit_signal("reshaped")


func _is_near(one: Transform3D, other: Transform3D) -> bool:
	var reach := _bounds.position.abs() + _bounds.end.abs()
	var apart := one.origin.distance_to(other.origin)
	for axis in 3:
		apart += one.basis[axis].distance_to(other.basis[axis]) * reach[axis] / 2
	return apart < TOLERANCE


# Whether it has only slid, and turned about the vertical.
func _is_move() -> bool:
	var turn := Basis(Vector3.UP, deg_to_rad(Shapes.yaw_of(_declared.basis) - Shapes.yaw_of(_place.basis)))
	return _is_near(Transform3D(turn * _declared.basis, _place.origin), _place)


func _move(time: float, place: Transform3D) -> void:
	_lines.add("move", {"t": time, "id": _id, "center": place * _bounds.get_center(), "yaw": Shapes.yaw_of(place.basis)})


func _remove(time: float) -> void:
	if _id != "":
		_lines.add("remove", {"t": time, "id": _id})
	_id = ""
	_is_box = false
	is_settling = false


func _write(time: float, extra: Dictionary) -> void:
	is_settling = false
	if _type == "" or Shapes.is_nothing(_shape, _place):
		return
	var record := Shapes.solid(_shape, _place) if _type == "solid" else Shapes.foliage(_shape, _place)
	if record.has("flaw"):
		var touch := _touch()
		touch.t = time
		push_warning("Sightline: \"%s\" %s." % [_name, record.flaw])
		_lines.add_doubt("the collider \"%s\" %s, so the map lacks it" % [_name, record.flaw], record.cure, [touch])
		return
	_versions += 1
	_id = _name if _versions == 1 else "%s@%d" % [_name, _versions]
	_is_box = record.has("axes")
	_declared = _place
	record.id = _id
	if time > 0:
		record.t = time
	_lines.add(_type, record, extra)


# The doubt is written ahead, so that it is there even if the server is killed.
func _doubt_motion(time: float, step: float) -> void:
	var touch := _touch()
	if time < _doubt.get("until", 0) - SECONDS_OF_A_DOUBT / 4:
		if not _doubt.has("place"):
			return
		if touch.has("place"):
			var strayed: float = max(touch.place[0].distance_to(_doubt.place[0]), touch.place[1].distance_to(_doubt.place[1]))
			if strayed + touch.radius <= _doubt.radius:
				return
	_doubt = touch
	_doubt.t = time
	_doubt.until = time + SECONDS_OF_A_DOUBT
	if _doubt.has("place"):
		_doubt.radius += min(1 + 30 * step, 10)
	_lines.add_doubt("the collider \"%s\" moves or changes in a way that a log cannot follow" % _name,
		"use an upright box, or put it in the group sightline_ignore", [_doubt])


# A line along its longest edge, with a radius that holds it. Where its size is not known, that is everywhere.
func _touch() -> Dictionary:
	if _bounds.size == Vector3.ZERO:
		return {"value": "obstacle"}
	var basis := _place.basis
	if Shapes.is_distorted(_shape, basis):
		basis = Basis().scaled(Vector3.ONE * sqrt(basis.x.length_squared() + basis.y.length_squared() + basis.z.length_squared()))
	var halves := [basis.x * _bounds.size.x / 2, basis.y * _bounds.size.y / 2, basis.z * _bounds.size.z / 2]
	var longest := Vector3(halves[0].length(), halves[1].length(), halves[2].length()).max_axis_index()
	var first: Vector3 = halves[(longest + 1) % 3]
	var second: Vector3 = halves[(longest + 2) % 3]
	var center := _place * _bounds.get_center()
	return {"value": "obstacle", "place": [center - halves[longest], center + halves[longest]],
		"radius": max((first + second).length(), (first - second).length())}
