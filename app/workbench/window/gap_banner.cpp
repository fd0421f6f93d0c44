#include "app/workbench/window/gap_banner.h"

#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace sightline {

GapBanner::GapBanner(Session& session, const FileCommands& files)
    : m_session(session)
    , m_text(new QLabel)
    , m_problems(new QPushButton("Problems…"))
    , m_map(new QPushButton("Add map…"))
    , m_figures(new QPushButton)
{
    m_text->setObjectName("gaps");
    m_text->setTextFormat(Qt::PlainText);
    m_text->setWordWrap(true);
    m_figures->setObjectName("typicalFigures");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 6, 4);
    row->addWidget(m_text, 1);
    row->addWidget(m_problems);
    row->addWidget(m_map);
    row->addWidget(m_figures);
    connect(m_problems, &QPushButton::clicked, files.checkAction(), &QAction::trigger);
    connect(m_map, &QPushButton::clicked, files.addMapAction(), &QAction::trigger);
    connect(m_figures, &QPushButton::clicked, files.typicalAction(), &QAction::trigger);
    connect(&session, &Session::opened, this, &GapBanner::refresh);
    hide();
}

void GapBanner::refresh()
{
    const Match& match = m_session.match();
    const std::size_t lacking = match.unitsLackingFigures();
    const bool assumed = match.restsOnTypicalFigures();
    QStringList sentences;
    Doubts problems = m_session.doubts();
    std::erase_if(problems, Match::isCut);
    if (m_session.growing())
        sentences << qs(fmt::format("Following the file: it has reached {}.", match.clock().format(match.end)));
    else if (!match.info.complete)
        sentences << qs(
            fmt::format("The recording is cut, or has no end: it opens up to {}.", match.clock().format(match.end)));
    if (!problems.empty())
        sentences << qs(sentence("Warning: " + problems.front().message()
            + (problems.size() > 1 ? fmt::format(" (and {} more)", problems.size() - 1) : "")));
    m_problems->setVisible(!problems.empty());
    if (match.map.empty())
        sentences << "There is no map, so no ray is certain.";
    if (lacking > 0)
        sentences << qs(fmt::format(
            "View range or camouflage is missing for {}, so answers show geometry only.", counted(lacking, "unit")));
    if (assumed)
        sentences << "Typical figures stand in for missing ones: every result is assumed.";
    m_text->setText(sentences.join(' '));
    m_map->setVisible(match.map.empty());
    m_figures->setText(lacking > 0 ? "Use typical figures" : "Stop assuming");
    m_figures->setVisible(lacking > 0 || (assumed && std::ranges::count(m_session.source().stats, kTypicalStats) > 0));
    setVisible(!sentences.isEmpty());
}

void GapBanner::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), blend(theme().window, theme().covered, 0.13));
    painter.fillRect(0, 0, 4, height(), theme().covered);
}

} // namespace sightline
