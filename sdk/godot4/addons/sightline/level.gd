@tool
extends RefCounted
# Finds a scene's colliders, and keeps up with them as they move, appear and go.

const Collider = preload("collider.gd")
const Lines = preload("lines.gd")
const FOLIAGE_GROUP = Collider.FOLIAGE_GROUP
const IGNORE_GROUP = "sightline_ignore"
const ALL_LAYERS = 0xFFFFFFFF
const LOOKS_PER_TICK = 128

var _lines: Lines
var _roots := {} # The mask and the prefix of each, by its instance id.
var _units := {}
var _colliders := {} # By their nodes' instance ids.
var _ids := {} # How often each has been given.
var _instances := {} # By their ids.
var _entered := []
var _fresh := []
var _held := [] # Written after a whole tick, since one of its poses may show that they are units.
var _watched := []
var _resting := []
var _next_resting := 0
var _tree: SceneTree
var _time := 0.0


func _init(lines: Lines = null) -> void:
	_lines = lines if lines != null else Lines.new()


func add(root: Node, mask: int, prefix: String) -> void:
	if not root.is_inside_tree():
		push_error("Sightline: add the level once it is in the scene tree.")
		_lines.add_doubt("the level \"%s\" was not in the scene tree, so the map lacks it" % root.name,
			"add it once it is ready", [{"value": "obstacle"}])
		return
	_roots[root.get_instance_id()] = [mask | _roots.get(root.get_instance_id(), [0])[0], prefix]
	if _tree == null:
		_tree = root.get_tree()
		_tree.node_added.connect(_on_node_added)
	_take_all(root)


# The colliders in and under `unit` are no part of the map.
func leave_out(unit: Node) -> void:
	if not _units.has(unit.get_instance_id()):
		_units[unit.get_instance_id()] = true
		_drop_all(unit)


func refresh(node: Node) -> void:
	if _colliders.has(node.get_instance_id()):
		_watch(_colliders[node.get_instance_id()])
		_colliders[node.get_instance_id()].is_stale = true


func follows(id: String) -> bool:
	var collider = _colliders.get(_instances.get(id.get_slice("#", 0), 0))
	return collider != null and collider.is_recorded()


func follow(time: float) -> void:
	var before := _time
	_write_held()
	_time = time

	var kept := []
	for collider in _watched:
		collider.follow(time, before)
		if not _forgets(collider):
			kept.append(collider)
	_watched = kept

	# A large level is looked at a part at a time.
	for _look in min(_resting.size(), LOOKS_PER_TICK):
		_next_resting = (_next_resting if _next_resting > 0 else _resting.size()) - 1
		var collider: Collider = _resting[_next_resting]
		if not collider.is_watched and collider.follow(time, before):
			_watch(collider)
		if collider.is_watched or _forgets(collider):
			_resting[_next_resting] = _resting.back()
			_resting.pop_back()

	for instance in _entered:
		var node = instance_from_id(instance)
		if node != null and node.is_inside_tree() and Collider.is_one(node):
			_take(node, true)
	_entered = []
	_held = _fresh
	_fresh = []


func close() -> void:
	_held += _fresh
	_fresh = []
	_write_held()
	if is_instance_valid(_tree):
		_tree.node_added.disconnect(_on_node_added)
	_tree = null


func take_lines() -> String:
	return _lines.take()


func add_probes(world: World3D, area: AABB, count: int, mask: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _index in count:
		var ends := []
		for _end in 2:
			# Godot's rays pass out of a shape that they start in, so both ends are lifted above whatever is there.
			var top := area.position + area.size * Vector3(random.randf(), 1, random.randf())
			var below := _cast(world, top, top - Vector3(0, area.size.y, 0), mask)
			ends.append(below.get("position", top) + Vector3(0, random.randf_range(0.5, 4), 0))
		var hit := _cast(world, ends[0], ends[1], mask)
		if not (hit.get("collider") is Node and _is_left_out(hit.collider)):
			_lines.add("probe", {"t": _time, "from": ends[0], "to": ends[1], "blocked": hit.size() > 0})


static func _cast(world: World3D, from: Vector3, to: Vector3, mask: int) -> Dictionary:
	return world.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to, mask))


func _on_node_added(node: Node) -> void:
	if node is Node3D:
		_entered.append(node.get_instance_id())


func _take_all(node: Node) -> void:
	if Collider.is_one(node):
		_take(node, not Collider.is_fixed(node))
	for child in node.get_children(true):
		_take_all(child)


func _take(node: Node, holds: bool) -> void:
	var root := node
	while root != null and not _roots.has(root.get_instance_id()):
		root = root.get_parent()
	if root == null or _is_left_out(node):
		return
	var mask_and_prefix: Array = _roots[root.get_instance_id()]
	if _colliders.has(node.get_instance_id()):
		_colliders[node.get_instance_id()].widen(mask_and_prefix[0], _time)
		return
	var id: String = mask_and_prefix[1] + (str(node.name) if node == root else str(root.get_path_to(node)))
	_ids[id] = _ids.get(id, 0) + 1
	var collider := Collider.new(_lines, node, id if _ids[id] == 1 else "%s~%d" % [id, _ids[id]], mask_and_prefix[0])
	_colliders[node.get_instance_id()] = collider
	_instances[id] = node.get_instance_id()
	if holds:
		collider.hold(_time)
		_fresh.append(collider)
	else:
		collider.follow(_time, _time)
		_resting.append(collider)


func _write_held() -> void:
	for collider in _held:
		collider.write_held(_time)
		(_watched if collider.is_watched else _resting).append(collider)
	_held = []


func _drop_all(node: Node) -> void:
	if _colliders.has(node.get_instance_id()):
		_watch(_colliders[node.get_instance_id()])
		_colliders[node.get_instance_id()].is_unit = true
	for child in node.get_children(true):
		_drop_all(child)


func _watch(collider: Collider) -> void:
	if not collider.is_watched and not collider.is_held:
		_watched.append(collider)
	collider.is_watched = true


func _forgets(collider: Collider) -> bool:
	if collider.is_done:
		_colliders.erase(collider.instance)
	return collider.is_done


func _is_left_out(node: Node) -> bool:
	while node != null and not _units.has(node.get_instance_id()) and not node.is_in_group(IGNORE_GROUP):
		node = node.get_parent()
	return node != null
