@tool
extends RefCounted
# One node that rays can hit: a body, an area of foliage, a CSG shape or a GridMap. It has a Part for each shape.

const Lines = preload("lines.gd")
const Part = preload("part.gd")
const FOLIAGE_GROUP = "sightline_foliage"

var instance: int
var is_watched := false
var is_held := false
var is_unit := false
var is_stale := false
var is_done := false

var _lines: Lines
var _id: String
var _mask: int
var _parts := {}
var _held := []
var _stamp := []
var _looked := INF
var _is_settling := false


func _init(lines: Lines, node: Node, id: String, mask: int) -> void:
	_lines = lines
	instance = node.get_instance_id()
	_id = id
	_mask = mask
	is_watched = node is PhysicsBody3D and not is_fixed(node)


# Some of these classes are modules that a build of Godot may lack, so they go by name.
static func is_one(node: Node) -> bool:
	return (node is PhysicsBody3D or (node is Area3D and node.is_in_group(FOLIAGE_GROUP)) or node.is_class("SoftBody3D")
		or node.is_class("GridMap") or (node.is_class("CSGShape3D") and node.call("is_root_shape")))


# Whether it can be written at once. A CSG shape has no mesh until the end of its first frame.
static func is_fixed(node: Node) -> bool:
	return node.is_class("GridMap") or node is Area3D or (node is StaticBody3D and not node is AnimatableBody3D)


func is_recorded() -> bool:
	return _parts.size() > 0 or (is_held and _held[1] != "")


# For a level that is added again with other layers.
func widen(mask: int, time: float) -> void:
	if mask & ~_mask == 0:
		return
	_mask |= mask
	if is_held:
		hold(_held[0])
	else:
		_looked = time
		follow(time, time)


func hold(time: float) -> void:
	var node = instance_from_id(instance)
	is_held = true
	_held = [time, _type_of(node), {} if node.is_class("CSGShape3D") else _shapes_of(node)]


func write_held(before: float) -> void:
	is_held = false
	var node = instance_from_id(instance)
	if not is_unit and _held[1] != "":
		var is_late: bool = node != null and node.is_class("CSGShape3D") and node.is_inside_tree()
		_update(_held[0], _held[0], _held[1], _shapes_of(node) if is_late else _held[2], node)
	_looked = before
	_held = []


# Writes what has happened to it, and gives whether anything has. `before` is the time of the previous tick.
func follow(time: float, before: float) -> bool:
	var node = instance_from_id(instance)
	var type := "" if is_unit else _type_of(node)
	var stamp := [type] if type == "" else _stamp_of(node, type)
	var differs := false
	if stamp != _stamp or is_stale or _is_settling:
		differs = _update(time, before, type, {} if type == "" else _shapes_of(node), node)
		stamp = [type] if type == "" else _stamp_of(node, type)
	_stamp = stamp
	_looked = time
	is_stale = false
	is_done = node == null or is_unit
	return differs


func _update(time: float, before: float, type: String, shapes: Dictionary, node) -> bool:
	var extra = node.get_meta("sightline") if node != null and node.has_meta("sightline") else {}
	for id in shapes:
		if not _parts.has(id):
			_parts[id] = Part.new(_lines, id)
			_parts[id].connect("reshaped", _on_reshaped)
	var places := []
	_is_settling = false
	for id in _parts:
		var shape: Array = shapes.get(id, [null, Transform3D()])
		places += _parts[id].update(time, before, type if shapes.has(id) else "", shape[0], shape[1], extra)
		_is_settling = _is_settling or _parts[id].is_settling
	if places.size() > 0 and _looked < before and not is_unit:
		for touch in places:
			touch.value = "map"
			touch.t = _looked
			touch.until = time
		_lines.add_doubt("\"%s\" changed between two looks at it" % _id, "call refresh for it before it changes", places)
	return places.size() > 0


func _on_reshaped() -> void:
	is_stale = true


# "solid" or "foliage", or "" while rays pass through it.
func _type_of(node) -> String:
	if node == null or not node.is_inside_tree() or (node.is_class("CSGShape3D") and not node.use_collision):
		return ""
	if node is PhysicsBody3D and not PhysicsServer3D.body_get_space(node.get_rid()).is_valid():
		return ""
	if not node is Area3D and node.collision_layer & _mask != 0:
		return "solid"
	return "foliage" if node.is_in_group(FOLIAGE_GROUP) else ""


# Something that changes when its shapes do, and is quicker to make.
static func _stamp_of(node, type: String) -> Array:
	var stamp := [type, node.global_transform]
	if node is CollisionObject3D:
		for holder in node.get_shape_owners():
			stamp.append(node.is_shape_owner_disabled(holder))
			stamp.append(node.shape_owner_get_transform(holder))
			for index in node.shape_owner_get_shape_count(holder):
				stamp.append(node.shape_owner_get_shape(holder, index))
	elif node.is_class("GridMap"):
		stamp.append(hash(node.get_used_cells()))
	elif node.is_class("CSGShape3D"):
		stamp.append(node.get_meshes())
	return stamp


# Each shape and where it is, by its id. A shape of null is one of which nothing is known.
func _shapes_of(node) -> Dictionary:
	var shapes := {}
	var place: Transform3D = node.global_transform
	if node is CollisionObject3D:
		var number := 0
		for holder in node.get_shape_owners():
			for index in node.shape_owner_get_shape_count(holder):
				number += 1
				if not node.is_shape_owner_disabled(holder):
					shapes[_numbered(_id, number)] = [node.shape_owner_get_shape(holder, index), place * node.shape_owner_get_transform(holder)]
	elif node.is_class("GridMap"):
		for cell in node.get_used_cells():
			var item: int = node.get_cell_item(cell)
			if node.mesh_library == null or not item in node.mesh_library.get_item_list():
				continue
			var own := Transform3D(node.get_cell_item_basis(cell).scaled(Vector3.ONE * node.cell_scale), node.map_to_local(cell))
			var pairs: Array = node.mesh_library.get_item_shapes(item)
			for first in range(0, pairs.size(), 2):
				shapes[_numbered("%s/%d,%d,%d" % [_id, cell.x, cell.y, cell.z], (first >> 1) + 1)] = [pairs[first], place * own * pairs[first + 1]]
	elif node.is_class("CSGShape3D") and node.get_meshes().size() == 2:
		shapes[_id] = [node.get_meshes()[1], place]
	else:
		shapes[_id] = [null, Transform3D()]
	return shapes


static func _numbered(id: String, number: int) -> String:
	return id if number == 1 else "%s#%d" % [id, number]
