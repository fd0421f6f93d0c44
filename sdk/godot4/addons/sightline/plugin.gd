@tool
extends EditorPlugin

const Recorder = preload("recorder.gd")
const MENU_TEXT = "Export the scene for Sightline"


func _enter_tree() -> void:
	add_tool_menu_item(MENU_TEXT, _export_scene)


func _exit_tree() -> void:
	remove_tool_menu_item(MENU_TEXT)


func _export_scene() -> void:
	var scene: Node = get_editor_interface().get_edited_scene_root()
	if scene == null or scene.scene_file_path == "":
		push_error("Open and save a scene first.")
		return
	var path: String = scene.scene_file_path.get_basename() + ".map.jsonl"
	var recorder := Recorder.new()
	if recorder.start(path) == OK:
		recorder.add_level(scene)
		if recorder.close() == OK:
			print("Wrote ", path)
