/* Writes a Sightline match log from a game server. One header for C99 or C++; see docs/recording.md. MIT licence.
 *
 * It allocates nothing, throws nothing and ignores the locale. A recorder belongs to one thread at a time.
 * Recording fills the buffer that you give it, and sightline_flush writes that out when you choose. When the buffer is
 * three quarters full, poses and claims are dropped and the loss becomes a gap in the log. The last quarter is kept for
 * records that the rest of the match depends on; only if one of those does not fit is the buffer flushed unasked.
 */
#ifndef SIGHTLINE_RECORDER_H
#define SIGHTLINE_RECORDER_H

#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* Returns how many bytes it took. The others are offered again at the next flush. */
typedef size_t (*sightline_sink)(void* context, const char* bytes, size_t size);

typedef struct sightline_recorder {
    unsigned long lost; /* Records dropped for lack of room, or for a number that is not finite. */
    int broken; /* A record that must not be lost found no room, so the log ends before it. */

    /* The rest is private. */
    sightline_sink sink;
    void* context;
    char* buffer;
    size_t capacity, used, record_start;
    int expendable, dropping, split, in_gap, needs_comma;
    double time, gap_from, gap_last;
} sightline_recorder;

/* 256 kB holds a second of 30 units at 30 Hz. The buffer must outlive the recorder. */
static inline void sightline_start(
    sightline_recorder* rec, char* buffer, size_t capacity, sightline_sink sink, void* context)
{
    memset(rec, 0, sizeof *rec);
    rec->buffer = buffer;
    rec->capacity = capacity;
    rec->sink = sink;
    rec->context = context;
}

static inline size_t sightline_file_sink(void* file, const char* bytes, size_t size)
{
    return fwrite(bytes, 1, size, (FILE*)file);
}

/* For a file just opened with "wb". Its own buffer is turned off: a full disk would lose what that holds. */
static inline void sightline_start_file(sightline_recorder* rec, char* buffer, size_t capacity, FILE* file)
{
    setvbuf(file, NULL, _IONBF, 0);
    sightline_start(rec, buffer, capacity, sightline_file_sink, file);
}

/* Call it between records. Returns whether everything is written. */
static inline int sightline_flush(sightline_recorder* rec)
{
    const size_t taken = rec->used > 0 ? rec->sink(rec->context, rec->buffer, rec->used) : 0;
    memmove(rec->buffer, rec->buffer + taken, rec->used - taken);
    rec->used -= taken;
    rec->split = rec->split || taken > rec->record_start;
    rec->record_start -= taken < rec->record_start ? taken : rec->record_start;
    return rec->used == 0 && !rec->broken;
}

/* Private helpers end in an underscore. */

enum { sightline_not_finite_ = 1, sightline_no_room_ = 2 };

static inline void sightline_put_(sightline_recorder* rec, const char* bytes, size_t size)
{
    const size_t room = rec->expendable ? rec->capacity / 4 * 3 : rec->capacity;
    if (!rec->dropping && rec->used + size > room && !rec->expendable)
        sightline_flush(rec);
    if (!rec->dropping && rec->used + size > room)
        rec->dropping = sightline_no_room_;
    if (rec->dropping)
        return;
    memcpy(rec->buffer + rec->used, bytes, size);
    rec->used += size;
}

/* The length of the UTF-8 letter that starts here, or 0 if it is malformed. */
static inline size_t sightline_letter_(const unsigned char* text)
{
    const unsigned first = text[0];
    const size_t size = first < 0x80 ? 1
        : first < 0xC2               ? 0
        : first < 0xE0               ? 2
        : first < 0xF0               ? 3
        : first < 0xF5               ? 4
                                     : 0;
    const unsigned lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const unsigned highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    for (size_t index = 1; index < size; ++index) {
        if (text[index] < (index == 1 ? lowest : 0x80) || text[index] > (index == 1 ? highest : 0xBF))
            return 0;
    }
    return size;
}

static inline void sightline_quote_(sightline_recorder* rec, const char* text)
{
    sightline_put_(rec, "\"", 1);
    while (text != NULL && *text != 0) {
        const size_t size = sightline_letter_((const unsigned char*)text);
        if (*text == '"' || *text == '\\')
            sightline_put_(rec, "\\", 1);
        sightline_put_(rec, size == 0 ? "?" : (unsigned char)*text < ' ' ? " " : text, size == 0 ? 1 : size);
        text += size == 0 ? 1 : size;
    }
    sightline_put_(rec, "\"", 1);
}

static inline void sightline_key_(sightline_recorder* rec, const char* name)
{
    if (rec->needs_comma)
        sightline_put_(rec, ",", 1);
    rec->needs_comma = 1;
    if (name != NULL) {
        sightline_quote_(rec, name);
        sightline_put_(rec, ":", 1);
    }
}

/* Fields, between sightline_begin and sightline_commit. Within a list, `name` is NULL. */

/* Text is UTF-8; a byte that is not becomes a question mark. */
static inline void sightline_text(sightline_recorder* rec, const char* name, const char* text)
{
    sightline_key_(rec, name);
    sightline_quote_(rec, text);
}

static inline void sightline_flag(sightline_recorder* rec, const char* name, int flag)
{
    sightline_key_(rec, name);
    sightline_put_(rec, flag ? "true" : "false", flag ? 4 : 5);
}

/* Unknown ground, or a figure that the game does not have. */
static inline void sightline_unknown(sightline_recorder* rec, const char* name)
{
    sightline_key_(rec, name);
    sightline_put_(rec, "null", 4);
}

/* To six decimals. */
static inline void sightline_number(sightline_recorder* rec, const char* name, double number)
{
    char digits[24];
    char* first = digits + sizeof digits;
    unsigned long long bits, millionths;
    int decimals = 6;
    /* By its bits, because engines built with fast maths assume that nothing is NaN. The limit is 2^43. */
    memcpy(&bits, &number, sizeof bits);
    if ((bits >> 52 & 0x7FF) >= 1023 + 43) {
        rec->dropping = rec->dropping ? rec->dropping : sightline_not_finite_;
        return;
    }
    millionths = (unsigned long long)((number < 0 ? -number : number) * 1e6 + 0.5);
    for (; decimals > 0 && millionths % 10 == 0; --decimals)
        millionths /= 10;
    do {
        *--first = (char)('0' + millionths % 10);
        millionths /= 10;
        if (--decimals == 0)
            *--first = '.';
    } while (millionths > 0 || decimals >= 0);
    if (number < 0)
        *--first = '-';
    sightline_key_(rec, name);
    sightline_put_(rec, first, (size_t)(digits + sizeof digits - first));
}

/* `bracket` is '[' for a list or '{' for an object, and sightline_close takes its partner. */
static inline void sightline_open(sightline_recorder* rec, const char* name, char bracket)
{
    sightline_key_(rec, name);
    sightline_put_(rec, &bracket, 1);
    rec->needs_comma = 0;
}

static inline void sightline_close(sightline_recorder* rec, char bracket)
{
    sightline_put_(rec, &bracket, 1);
    rec->needs_comma = 1;
}

static inline void sightline_numbers(sightline_recorder* rec, const char* name, const double* numbers, size_t count)
{
    sightline_open(rec, name, '[');
    for (size_t index = 0; index < count; ++index)
        sightline_number(rec, NULL, numbers[index]);
    sightline_close(rec, ']');
}

/* Records. */

static inline void sightline_begin_(sightline_recorder* rec, const char* type, int expendable)
{
    rec->record_start = rec->used;
    rec->expendable = expendable;
    rec->dropping = rec->broken ? sightline_no_room_ : 0;
    rec->split = rec->needs_comma = 0;
    sightline_open(rec, NULL, '{');
    sightline_text(rec, "type", type);
}

/* A record with no time: the match, a unit, a part of the map. It may be larger than the buffer. */
static inline void sightline_begin(sightline_recorder* rec, const char* type)
{
    sightline_begin_(rec, type, 0);
}

/* Returns whether the record was kept. */
static inline int sightline_commit(sightline_recorder* rec)
{
    sightline_put_(rec, "}\n", 2);
    if (rec->dropping) {
        rec->used = rec->record_start;
        ++rec->lost;
        rec->broken = rec->broken || rec->split || (rec->dropping == sightline_no_room_ && !rec->expendable);
    }
    if (rec->dropping == sightline_no_room_ && rec->expendable) {
        rec->gap_from = rec->in_gap ? rec->gap_from : rec->time;
        rec->gap_last = rec->time;
        rec->in_gap = 1;
    }
    rec->record_start = rec->used;
    return !rec->dropping;
}

static inline void sightline_end_gap_(sightline_recorder* rec, double until)
{
    rec->in_gap = 0;
    sightline_begin(rec, "gap");
    sightline_number(rec, "t", rec->gap_from);
    sightline_number(rec, "until", until);
    sightline_commit(rec);
}

/* A record of something that happens at `time`, in seconds since the match began. */
static inline void sightline_begin_at(sightline_recorder* rec, const char* type, double time)
{
    const int expendable = strcmp(type, "pose") == 0 || strcmp(type, "claim") == 0 || strcmp(type, "probe") == 0;
    /* A gap ends with a whole tick, and only once there is room for more than a record or two. */
    if (expendable && rec->in_gap && time > rec->gap_last && rec->used <= rec->capacity / 4)
        sightline_end_gap_(rec, time);
    sightline_begin_(rec, type, expendable);
    rec->time = time;
    if (expendable && rec->in_gap)
        rec->dropping = sightline_no_room_;
    sightline_number(rec, "t", time);
}

/* `rotation` is the engine's quaternion x, y, z, w. `turret` and `gun` are degrees from the hull, clockwise and up. */
static inline int sightline_pose(sightline_recorder* rec, double time, const char* id, const double position[3],
    const double rotation[4], double turret, double gun)
{
    sightline_begin_at(rec, "pose", time);
    sightline_text(rec, "id", id);
    sightline_numbers(rec, "pos", position, 3);
    sightline_numbers(rec, "rot", rotation, 4);
    sightline_number(rec, "turret", turret);
    sightline_number(rec, "gun", gun);
    return sightline_commit(rec);
}

/* The same for someone whose head turns. `bearing` and `elevation` are degrees, clockwise from north and up. */
static inline int sightline_pose_looking(sightline_recorder* rec, double time, const char* id, const double position[3],
    const double rotation[4], double bearing, double elevation)
{
    const double look[2] = {bearing, elevation};
    sightline_begin_at(rec, "pose", time);
    sightline_text(rec, "id", id);
    sightline_numbers(rec, "pos", position, 3);
    sightline_numbers(rec, "rot", rotation, 4);
    sightline_numbers(rec, "look", look, 2);
    return sightline_commit(rec);
}

/* Variables of a unit, or with a NULL id of the world. Write them as fields, and end with sightline_commit_set. */
static inline void sightline_begin_set(sightline_recorder* rec, double time, const char* id)
{
    sightline_begin_at(rec, "set", time);
    if (id != NULL)
        sightline_text(rec, "id", id);
    sightline_open(rec, "vars", '{');
}

static inline int sightline_commit_set(sightline_recorder* rec)
{
    sightline_close(rec, '}');
    return sightline_commit(rec);
}

/* Where a box solid or foliage is now. `yaw` is degrees clockwise from north. */
static inline int sightline_move(
    sightline_recorder* rec, double time, const char* id, const double center[3], double yaw)
{
    sightline_begin_at(rec, "move", time);
    sightline_text(rec, "id", id);
    sightline_numbers(rec, "center", center, 3);
    sightline_number(rec, "yaw", yaw);
    return sightline_commit(rec);
}

static inline int sightline_sound(sightline_recorder* rec, double time, const char* id, double loudness)
{
    sightline_begin_at(rec, "sound", time);
    sightline_text(rec, "id", id);
    sightline_number(rec, "loudness", loudness);
    return sightline_commit(rec);
}

/* The team `to` begins or ceases to be shown whatever the team `from` is. */
static inline int sightline_share(sightline_recorder* rec, double time, const char* from, const char* to, int on)
{
    sightline_begin_at(rec, "share", time);
    sightline_text(rec, "from", from);
    sightline_text(rec, "to", to);
    sightline_flag(rec, "on", on);
    return sightline_commit(rec);
}

/* For "fire", "destroyed", "spawn", "absent", "remove" and other records that need only an id. */
static inline int sightline_event(sightline_recorder* rec, const char* type, double time, const char* id)
{
    sightline_begin_at(rec, type, time);
    sightline_text(rec, "id", id);
    return sightline_commit(rec);
}

/* The server has begun or ceased to show `target` to `team`. */
static inline int sightline_claim(
    sightline_recorder* rec, double time, const char* team, const char* target, int spotted)
{
    sightline_begin_at(rec, "claim", time);
    sightline_text(rec, "team", team);
    sightline_text(rec, "target", target);
    sightline_flag(rec, "spotted", spotted);
    return sightline_commit(rec);
}

/* Ends the match and flushes. Returns whether everything is written; if not, sightline_flush may be tried again. */
static inline int sightline_finish(sightline_recorder* rec, double time)
{
    if (rec->in_gap)
        sightline_end_gap_(rec, time + 1);
    sightline_begin_at(rec, "end", time);
    sightline_commit(rec);
    return sightline_flush(rec);
}

#endif
