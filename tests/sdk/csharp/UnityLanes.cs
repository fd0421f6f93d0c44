// UnityLanes FILE CRATES. In second N, "eye" looks north at "mark" along x = 20 N, 1 m up, past one kind of collider.
using Sightline;
using UnityEngine;

static class UnityLanes
{
    const int Lanes = 15, Glass = 2, Plants = 8;

    static T Make<T>(string name, float x, float y, float z, Component parent = null) where T : Component, new()
    {
        var made = new GameObject(name);
        made.transform.parent = parent?.transform;
        made.transform.localPosition = new Vector3(x, y, z);
        return made.AddComponent<T>();
    }

    static BoxCollider Wall(string name, float x)
    {
        BoxCollider wall = Make<BoxCollider>(name, x, 1, 0);
        wall.size = new Vector3(4, 2, 1);
        return wall;
    }

    // Its faces run clockwise from outside. It holds 32 / 3 cubic metres, and a sixth point lies within it.
    static MeshCollider Pyramid(string name, float x)
    {
        MeshCollider pyramid = Make<MeshCollider>(name, x, 0, 0);
        pyramid.sharedMesh = new Mesh
        {
            vertices = new[] { new Vector3(-2, 0, -2), new Vector3(-2, 0, 2), new Vector3(2, 0, 2), new Vector3(2, 0, -2), new Vector3(0, 2, 0), Vector3.up },
            triangles = new[] { 0, 4, 3, 3, 4, 2, 2, 4, 1, 1, 4, 0, 0, 3, 2, 0, 2, 1 },
            bounds = new Bounds(Vector3.up, new Vector3(4, 2, 4)),
        };
        return pyramid;
    }

    static TerrainData Hill(string name, float x, bool hasHole) =>
        Make<TerrainCollider>(name, x, -1, 100).terrainData = new TerrainData
        {
            size = new Vector3(20, 10, 20),
            heights = new float[,] { { 0, 0, 0.5f }, { 0, 0, 0 }, { 0.2f, 0, 0 } },
            surface = new[,] { { true, !hasHole }, { true, true } },
        };

    static void BuildWhatStands()
    {
        Rigidbody yard = Make<Rigidbody>("yard", 0, 0, 0);
        yard.transform.localScale = new Vector3(2, 2, 2);
        yard.transform.localRotation = Quaternion.AngleAxis(90, Vector3.up);
        BoxCollider scaled = Make<BoxCollider>("scaled", 1, 0, 0, yard);
        scaled.transform.localScale = new Vector3(-1, 1, 3);
        scaled.center = new Vector3(0.5f, 0.5f, 0);

        Make<SphereCollider>("sphere", 20, 1, 0).transform.localScale = new Vector3(1, -4, 2);
        CapsuleCollider capsule = Make<CapsuleCollider>("capsule", 40, 1, 0);
        capsule.direction = 0;
        capsule.transform.localScale = new Vector3(3, 1, 2);
        Pyramid("mirrored", 60).transform.localScale = new Vector3(-1, 1, 2);
        MeshCollider convex = Pyramid("convex", 80);
        convex.convex = true;
        convex.sharedMesh.triangles = new[] { 0, 2, 1 };
        Pyramid("unreadable", 100).sharedMesh.isReadable = false;
        Make<BoxCollider>("hut", 200, 1, -20).size = new Vector3(4, 4, 4);

        Rigidbody stretched = Make<Rigidbody>("stretched", 220, 1, 0);
        stretched.transform.localScale = new Vector3(4, 1, 1);
        Make<BoxCollider>("sheared", 0, 0, 0, stretched).transform.localRotation = Quaternion.AngleAxis(45, Vector3.up);
        Wall("glass", 240).gameObject.layer = Glass;
        Make<WheelCollider>("wheel", 260, 1, 0).bounds = new Bounds(new Vector3(260, 1, 0), Vector3.one);
        Make<BoxCollider>("hedge", 0, 2, 60).gameObject.layer = Plants;
        Make<CharacterController>("hedge", 5, 2, 60).gameObject.layer = Plants;

        CapsuleCollider trunk = Make<CapsuleCollider>("prefab", 7, 0, 7);
        trunk.center = Vector3.up;
        trunk.gameObject.activeInHierarchy = false;
        TerrainData hill = Hill("hill", 0, false);
        hill.treePrototypes = new[] { new TreePrototype { prefab = trunk.gameObject } };
        hill.treeInstances = new[] { new TreeInstance { position = new Vector3(0.5f, 0.1f, 0.25f), widthScale = 2, heightScale = 4 } };
        Hill("mine", 40, true);
        Make<BoxCollider>("floor", 150, -0.5f, 0).size = new Vector3(400, 1, 100);
    }

    static void Main(string[] arguments)
    {
        BuildWhatStands();
        BoxCollider door = Wall("door", 126), fallen = Wall("fallen", 180), shutter = Wall("shutter", 280);
        door.size = new Vector3(4, 2, 0.2f);
        door.transform.localRotation = Quaternion.AngleAxis(-30, Vector3.up);
        shutter.enabled = false;
        SphereCollider ball = Make<SphereCollider>("ball", 140, 1, -5);
        ball.attachedRigidbody = ball.gameObject.AddComponent<Rigidbody>();
        CharacterController[] units = { Make<CharacterController>("eye", 0, 1, 0), Make<CharacterController>("mark", 0, 1, 0) };
        for (int index = 0; index < int.Parse(arguments[1]); ++index)
            Make<BoxCollider>("crate", index, 1, 200);

        var log = new MatchRecorder(arguments[0], Axes.Unity, 30);
        log.Match.With("rulesToml", "[spotting]\nproximity = 0");
        var level = new UnityLevel(log, Physics.DefaultRaycastLayers, 1 << Plants);
        level.Describe = (collider, record) => record.With("tags", collider == door ? new[] { "wood" } : null);
        level.AddOpenScenes();
        level.AddProbes(0, new Bounds(new Vector3(0, 0, -30), new Vector3(20, 10, 20)), 5);
        foreach (CharacterController unit in units)
        {
            log.Unit(unit.name, unit.name).With("class", "infantry").With("viewRange", 400).With("camo", 0)
                .With("spotters", new[] { Vector3.up }).With("checkPoints", new[] { Vector3.up });
        }
        for (int tick = 0; tick <= Lanes * 30; ++tick)
        {
            if (tick > 60 && tick <= 90)
            {
                door.transform.localPosition.x = 126 - (tick - 60) / 5f;
                door.transform.localRotation = Quaternion.AngleAxis(tick - 90, Vector3.up);
            }
            if (tick > 200 && tick <= 220)
                ball.transform.localPosition.z = -5 + (tick - 200) / 4f;
            if (tick == 235)
                level.Add(Wall("built", 160).gameObject);
            if (tick == 265)
                Object.Destroy(fallen);
            shutter.enabled = tick >= 400;
            foreach (CharacterController unit in units)
            {
                unit.transform.localPosition = new Vector3(20 * (tick / 30), 1, unit == units[0] ? -20 : 20);
                level.Pose(tick / 30.0, unit.name, unit.transform, 1);
            }
            level.Follow(tick / 30.0);
        }
        log.Finish(Lanes);
    }
}
