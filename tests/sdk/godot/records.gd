extends Node
# For Godot 3 and 4 alike.

const Recorder = preload("res://addons/sightline/recorder.gd")


func _ready():
	var recorder = Recorder.new()
	var head = ClassDB.call("instantiate", "Node3D") if ClassDB.class_exists("Node3D") else ClassDB.call("instance", "Spatial")
	add_child(head)
	head.transform.origin = Vector3(1, 2, -3)
	head.rotation_degrees = Vector3(10, -90, 0)
	recorder.start("res://records.jsonl", {"seed": 9007199254740993, "name": "a\u0001\u000Bb\nc"})
	recorder.write("solid", {"id": "door", "center": Vector3(), "size": Vector3(1, 1, 1)})
	for id in ["a", "b"]:
		recorder.add_unit(id, id)
		recorder.add_pose(0, id, head, {"look": recorder.look_of(head)})
	recorder.set_vars(1, "a", {"checkPoints": [Vector3(0, 1, -2)], "heat": NAN})
	recorder.add_move(2, "door", head)
	recorder.add_sound(3, "a", 18)
	recorder.add_spawn(3, "b")
	recorder.add_share(3, "a", "b")
	recorder.add_check(4, "a", "b", true, null, [{"from": Vector3(), "to": Vector3(0, 0, -9), "open": true}])
	recorder.add_pose(4, "a", head, {"turret": INF})
	recorder.add_sound(4, "a", NAN)
	recorder.add_sound(5, "a", NAN)
	var status = recorder.finish(5)

	var cases = [{}, {"rules": "wot"}, {"rulesToml": "extends = \"wot\"\n [ spotting ] # ours\r\nlinger = 7"},
		{"rulesToml": "spotting.linger = 7\n# inside_solid = 1"}, {"rulesToml": "spotting = { linger = 7 }"},
		{"rulesToml": "spotting = {}"}, {"rulesToml": "[spotting]\ninside_solid = \"block\""}, {"rules": "mine.toml"}]
	for index in cases.size():
		recorder.start("res://rules%d.jsonl" % index, cases[index])
		recorder.finish(0)
	get_tree().quit(0 if status == ERR_INVALID_DATA else 1)
