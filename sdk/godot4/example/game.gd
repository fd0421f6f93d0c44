extends Node3D
# Six tanks circle a village and spot each other with Godot's own rays. Every use of Sightline goes through `recorder`.
#
#   godot --headless --path sdk/godot4 --fixed-fps 30 -- --log=/tmp/match.jsonl [--bug=barn|--bug=firing]

const Level = preload("level.gd")
const Recorder = preload("res://addons/sightline/recorder.gd")

const RATE = 30
const TICKS = 90 * RATE
const TICKS_BETWEEN_CHECKS = 10
const EYES = [Vector3(0, 2.8, -1)]
const MARKS = [Vector3(0, 2.6, 0), Vector3(0, 1.4, -3.2), Vector3(0, 1.4, 3.2)]
const VIEW_RANGE = 380.0
const CAMO = 0.25
const SHOT_COST = 0.2

var recorder := Recorder.new()
var options := {"log": "user://match.jsonl", "bug": ""}
var tanks: Array[Node3D] = []
var last_shot := {}
var tick := -2 # Bodies enter the physics world a frame after they enter the tree.


func _ready() -> void:
	for argument in OS.get_cmdline_user_args():
		if "=" in argument:
			options[argument.split("=", true, 1)[0].trim_prefix("--")] = argument.split("=", true, 1)[1]
	Level.build(self)
	var rules = "[movement]\npenalty = 0\n[class.mbt]\nfiring_penalty = %s\n[firing]\nstrings = \"flat\"\n[foliage]\nfiring_loss = 0" % SHOT_COST
	if recorder.start(options["log"], {"name": "Godot example", "allChecks": true, "rulesToml": rules}) != OK:
		set_physics_process(false)
		get_tree().quit(2)
		return
	recorder.add_level(self, Level.WALLS)
	for index in 6:
		var tank = Node3D.new()
		tank.name = "tank%d" % index
		add_child(tank)
		tanks.append(tank)
		recorder.add_unit(tank.name, "red" if index % 2 else "blue", {"viewRange": VIEW_RANGE, "camo": CAMO, "spotters": EYES, "checkPoints": MARKS})


func _physics_process(_delta: float) -> void:
	tick += 1
	if tick < 0 or tick > TICKS:
		return
	var time = float(tick) / RATE
	if tick == 0:
		recorder.add_probes(get_world_3d(), AABB(Vector3(-120, -20, -120), Vector3(240, 60, 240)), 400, Level.WALLS)
	for index in tanks.size():
		_drive(index, time)
		recorder.add_pose(time, tanks[index].name, tanks[index])
		if (tick + 70 * index) % (14 * RATE) == 0:
			last_shot[tanks[index]] = tick
			recorder.write("fire", {"t": time, "id": tanks[index].name})
	for observer in tanks.size():
		for target in tanks.size():
			if (observer + target) % 2 == 1 and (tick + observer) % TICKS_BETWEEN_CHECKS == 0:
				_check(time, tanks[observer], tanks[target])
	if tick == TICKS:
		recorder.finish(time)
		get_tree().quit()


func _drive(index: int, time: float) -> void:
	var radius = 85 + 19 * index
	var way = 1 if index % 2 else -1
	var outward = Vector3.RIGHT.rotated(Vector3.UP, index * 1.7 + way * time * 11 / radius)
	var ground = _cast(outward * radius + Vector3(0, 50, 0), outward * radius - Vector3(0, 50, 0), Level.WALLS, [])
	var ahead = (Vector3.UP.cross(outward) * way).slide(ground.normal)
	tanks[index].look_at_from_position(ground.position, ground.position + ahead, ground.normal)


func _cast(from: Vector3, to: Vector3, layer: int, excluded: Array[RID]) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, layer, excluded)
	query.collide_with_areas = layer == Level.BUSHES
	return get_world_3d().direct_space_state.intersect_ray(query)


# The cover of the clearest line, or null if every line is blocked.
func _least_cover(observer: Node3D, target: Node3D) -> Variant:
	var least = null
	var forgotten: Array[RID] = []
	if options.bug == "barn":
		forgotten.append($barn.get_rid())
	for eye in EYES:
		for mark in MARKS:
			var from = observer.to_global(eye)
			var to = target.to_global(mark)
			if _cast(from, to, Level.WALLS, forgotten):
				continue
			var cover = 0.0
			var bushes: Array[RID] = []
			var hit = _cast(from, to, Level.BUSHES, bushes)
			while hit:
				bushes.append(hit.rid)
				var apart = hit.collider.get_child(0).position - observer.position
				cover += 0.3 if Vector2(apart.x, apart.z).length() > 15 else 0.0
				hit = _cast(from, to, Level.BUSHES, bushes)
			least = min(cover, 0.45 if least == null else least)
	return least


func _check(time: float, observer: Node3D, target: Node3D) -> void:
	var distance = observer.position.distance_to(target.position)
	var cover = _least_cover(observer, target)
	var just_fired = tick - last_shot.get(target, -TICKS) < 5 * RATE
	var firing = SHOT_COST if just_fired and options.bug != "firing" else 0.0
	var spotted = distance <= 50 or (cover != null and distance <= 50 + (VIEW_RANGE - 50) * (1 - CAMO + firing - cover))
	recorder.add_check(time, observer.name, target.name, spotted, {"base": CAMO, "firing": firing})
