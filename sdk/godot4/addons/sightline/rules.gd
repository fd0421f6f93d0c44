@tool
extends RefCounted
# Godot's rays pass out of a shape that they start in, so a match's rules must say so.

const SETTING = "inside_solid = \"ignore\""


# The "rulesToml" for a match record with these fields, or null if they name a rule file, which is left as it is.
static func embedded(fields: Dictionary, folder: String):
	var named = fields.get("rules")
	var toml = fields.get("rulesToml")
	if toml == null and named != null and ("/" in named or "\\" in named or named.to_lower().ends_with(".toml")):
		if not "inside_solid" in FileAccess.get_file_as_string(folder.path_join(named)):
			push_warning("Sightline: see that %s sets spotting.%s." % [named, SETTING])
		return null
	if toml == null:
		toml = "" if named == null else "extends = \"%s\"\n" % named
	var lines := Array(toml.split("\n"))
	var bare := []
	for line in lines:
		bare.append(line.split("#")[0].strip_escapes().replace(" ", "").replace("\"", "").replace("'", ""))
		if "inside_solid=" in bare.back():
			return toml
	for index in lines.size():
		if bare[index] == "[spotting]":
			lines.insert(index + 1, SETTING)
		elif bare[index].begins_with("spotting={"):
			lines[index] = lines[index].insert(lines[index].find("{") + 1, SETTING + ("" if bare[index] == "spotting={}" else ","))
		else:
			continue
		return "\n".join(PackedStringArray(lines))
	return "spotting.%s\n%s" % [SETTING, toml]
