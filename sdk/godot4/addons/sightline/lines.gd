@tool
extends RefCounted
# Gathers records as lines of JSON. One with a number that is not finite leaves a doubt, or for a pose an absence.

# What is no longer known when a record of each type is spoilt.
const DOUBTED = {
	"solid": "map", "terrain": "map", "foliage": "map", "move": "map", "fire": "shots", "smoke": "smoke",
	"sound": "sounds", "lamp": "light", "claim": "claims", "expect": "expectations", "pose": "unit", "set": "unit",
	"unit": "unit", "match": "unit", "zone": "unit", "gunner": "unit", "doubt": "unit", "gap": "unit", "time": "unit",
}
# A body that physics has flung past a log's limit would have the whole log refused.
const FURTHEST = 1e8

var doubted := {}

var _lines := PackedStringArray()
var _spoilt := false


func add(type: String, fields: Dictionary, more: Dictionary = {}) -> void:
	var record := {"type": type}
	var is_sound := true
	for part in [fields, more]:
		for key in part:
			_spoilt = false
			var value = _plain(part[key], 1 if str(key) in ["vars", "terms"] else 2 if str(key) == "heights" else -1)
			if not _spoilt:
				record[str(key)] = value
			is_sound = is_sound and not _spoilt
	# Without its match or its units a log cannot be read.
	if is_sound or type in ["match", "unit"]:
		# Godot leaves the rarer control letters as they are, which is not JSON.
		_lines.append(JSON.stringify(record, "", false).strip_escapes() + "\n")
	if is_sound:
		return
	if type == "pose" and record.has("t") and record.has("id"):
		add("absent", {"t": record.t, "id": record.id})
	else:
		_own_up("time" if (fields.has("t") or more.has("t")) and not record.has("t") else type, record)


func add_doubt(cause: String, cure: String, touches: Array) -> void:
	add("doubt", {"kind": "input", "cause": cause, "cure": cure, "touches": touches})


func take() -> String:
	var text := "".join(_lines)
	_lines = PackedStringArray()
	return text


# Such a doubt lasts to the end, so each is written once.
func _own_up(type: String, record: Dictionary) -> void:
	if doubted.has(type) and type != "unit":
		return
	doubted[type] = true
	var cause := "a %s held a number that is not finite, or is too far off" % type
	push_error("Sightline: " + cause)
	var touch := {"value": DOUBTED.get(type), "t": record.get("t", 0), "id": record.get("id") if type == "unit" else null}
	add_doubt(cause, "find where the game makes that number", [touch] if DOUBTED.has(type) else [])


# `to_unknown` counts down to the depth at which a log takes null for an unknown number.
func _plain(value, to_unknown: int):
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT:
			return value
		TYPE_FLOAT:
			if not is_nan(value) and not is_inf(value):
				return value
			_spoilt = _spoilt or to_unknown != 0
			return null
		TYPE_VECTOR2:
			return _plain([value.x, value.y], -1)
		TYPE_VECTOR3, TYPE_VECTOR3I:
			_spoilt = _spoilt or not (abs(value.x) <= FURTHEST and abs(value.y) <= FURTHEST and abs(value.z) <= FURTHEST)
			return [snappedf(value.x, 1e-6), snappedf(value.y, 1e-6), snappedf(value.z, 1e-6)]
		TYPE_QUATERNION:
			_spoilt = _spoilt or not abs(value.length() - 1) < 0.04
			return [snappedf(value.x, 1e-6), snappedf(value.y, 1e-6), snappedf(value.z, 1e-6), snappedf(value.w, 1e-6)]
		TYPE_DICTIONARY:
			var fields := {}
			for key in value:
				fields[str(key)] = _plain(value[key], to_unknown - 1)
			return fields
	if typeof(value) < TYPE_ARRAY: # The packed arrays all come after it.
		return str(value).replace(char(11), "") # It would be written as \v, which JSON lacks.
	var list := []
	for item in value:
		list.append(_plain(item, to_unknown - 1))
	return list
