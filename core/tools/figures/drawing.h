#pragma once

#include "core/systems/markers.h"

namespace sightline {

/// A figure as plain shapes, in pixels from the top left. It is described once, and painted as SVG or by QPainter.
struct Drawing {
    struct Point {
        double x = 0;
        double y = 0;
    };

    enum class Align { Start, Middle, End };

    struct Shape {
        enum class Kind { Block, Area, Line, Circle, Symbol, Text };

        Kind kind = Kind::Line;
        std::vector<Point> points; ///< A block's two corners; the middle of a circle, a symbol or a line of text.
        Ink ink;
        bool hatched = false;
        double radius = 0;
        Glyph glyph = Glyph::Dot;
        std::string text = {};
        Align align = Align::Start;
    };

    double width = 0;
    double height = 0;
    std::string title;
    std::vector<Shape> shapes = {};

    void block(Point from, Point to, const Ink& ink, bool hatched = false)
    {
        shapes.push_back({Shape::Kind::Block, {from, to}, ink, hatched});
    }
    void area(std::vector<Point> outline, const Ink& ink, bool hatched = false)
    {
        shapes.push_back({Shape::Kind::Area, std::move(outline), ink, hatched});
    }
    void line(std::vector<Point> points, const Ink& ink)
    {
        shapes.push_back({Shape::Kind::Line, std::move(points), ink});
    }
    void circle(Point middle, double radius, const Ink& ink)
    {
        shapes.push_back({Shape::Kind::Circle, {middle}, ink, false, radius});
    }
    void symbol(Point middle, Glyph glyph, Tone tone, double radius)
    {
        shapes.push_back({Shape::Kind::Symbol, {middle}, {tone}, false, radius, glyph});
    }
    void text(Point place, std::string words, Align align = Align::Start, Tone tone = Tone::Text)
    {
        shapes.push_back(
            {.kind = Shape::Kind::Text, .points = {place}, .ink = {tone}, .text = std::move(words), .align = align});
    }
};

} // namespace sightline
