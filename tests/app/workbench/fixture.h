#pragma once

#include "app/workbench/window/main_window.h"
#include "tests/support/files.h"

#include <QTest>

namespace sightline {

/// The real window, driven through Qt Test, with settings of its own.
class Workbench : public testing::Test {
protected:
    void SetUp() override;
    void start(bool with3D = true);
    void open(const Path& file, const QuestionOptions& question = {});
    void settle();

    /// Types into whichever widget has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);

    template <class Widget>
    Widget& find(const QString& name = {})
    {
        auto* widget = window->findChild<Widget*>(name);
        if (widget == nullptr)
            throw std::runtime_error("the window has no such widget");
        return *widget;
    }

    /// The text of a label, without its markup.
    std::string textOf(const QString& label);

    const Scratch scratch;
    const Path dispute = projectFile("tests/samples/dispute.jsonl");
    std::optional<Session> session;
    std::optional<MainWindow> window;
};

} // namespace sightline
