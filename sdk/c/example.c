/* A whole integration in small: a tank drives out from behind a wall. Usage: example MATCH.jsonl */
#include "sightline_recorder.h"

static void declare_unit(sightline_recorder* rec, const char* id, const char* team)
{
    sightline_begin_unit(rec, id, team);
    sightline_number(rec, "viewRange", 400);
    sightline_number(rec, "camo", 0.1);
    sightline_commit(rec);
}

int main(int count, char** arguments)
{
    static char buffer[256 * 1024];
    const double wall_center[] = {0, 4, 100}, wall_size[] = {40, 8, 2};
    const double watcher[] = {0, 0, 0}, facing_north[] = {0, 0, 0, 1}, facing_east[] = {0, 0.707107, 0, 0.707107};
    sightline_recorder rec;
    FILE* file = count == 2 ? fopen(arguments[1], "wb") : NULL;
    if (file == NULL)
        return 2;
    sightline_start_file(&rec, buffer, sizeof buffer, file);

    sightline_begin_match(&rec, "unity", 30);
    sightline_text(&rec, "rulesToml", "[spotting]\nlinger = 3\n");
    sightline_commit(&rec);
    sightline_begin_solid(&rec, "wall", wall_center, wall_size, NULL);
    sightline_commit(&rec);
    declare_unit(&rec, "watcher", "blue");
    declare_unit(&rec, "driver", "red");

    for (int tick = 0; tick <= 300; ++tick) {
        const double time = tick / 30.0, driver[] = {8 * time, 0, 200};
        sightline_pose(&rec, time, "watcher", watcher, facing_north, 0, 0);
        sightline_pose(&rec, time, "driver", driver, facing_east, 0, 0);
        if (tick % 15 == 0)
            sightline_flush(&rec);
    }
    return sightline_finish(&rec, 10) && fclose(file) == 0 ? 0 : 1;
}
