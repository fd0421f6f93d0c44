using UnityEditor;
using UnityEngine;

namespace Sightline
{
    static class ExportMenu
    {
        [MenuItem("Tools/Export the open scenes for Sightline")]
        static void Export()
        {
            string path = EditorUtility.SaveFilePanel("Export the open scenes for Sightline", "", "level.map", "jsonl");
            if (string.IsNullOrEmpty(path))
                return;
            using (var log = new MatchRecorder(path, Axes.Unity, 1 / Time.fixedDeltaTime, Debug.LogError))
            {
                var level = new UnityLevel(log, Physics.DefaultRaycastLayers, LayerMask.GetMask("Foliage"));
                level.AddOpenScenes();
                level.Follow(0);
                if (log.Wait())
                    Debug.Log("Wrote " + path);
            }
        }
    }
}
