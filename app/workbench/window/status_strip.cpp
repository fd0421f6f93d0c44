#include "app/workbench/window/status_strip.h"

#include "app/scene/theme.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace sightline {

StatusStrip::StatusStrip(Session& session)
{
    auto* facts = new QLabel;
    auto* bar = new QProgressBar;
    auto* cancel = new QPushButton("Cancel (Esc)");
    facts->setTextFormat(Qt::PlainText);
    facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    facts->setIndent(6);
    bar->setMaximumWidth(240);
    cancel->setObjectName("cancel");
    cancel->setShortcut(Qt::Key_Escape);
    addWidget(facts, 1);
    addPermanentWidget(bar);
    addPermanentWidget(cancel);
    setMinimumHeight(sizeHint().height()); // The views must not jump when the button comes and goes.

    const auto showBusy = [bar, cancel, &session] {
        const bool busy = session.loader().busy() || session.saver().busy() || session.surveying().ranker().busy();
        bar->setValue(0);
        bar->setVisible(busy);
        cancel->setVisible(busy);
    };
    showBusy();
    connect(cancel, &QPushButton::clicked, this, [&session] {
        if (session.surveying().ranker().busy())
            session.surveying().setKind(SurveyKind::None);
    });
    for (Worker* worker : {&session.loader(), &session.saver(), &session.surveying().ranker()}) {
        connect(worker, &Worker::busyChanged, this, showBusy);
        connect(worker, &Worker::progressed, bar, [bar](double done) { bar->setValue(static_cast<int>(done * 100)); });
        connect(cancel, &QPushButton::clicked, worker, &Worker::cancel);
    }
    connect(&session, &Session::opened, facts, [facts, &session] {
        const Match& match = session.match();
        const Timeline& timeline = session.execution().timeline();
        facts->setText(qs(fmt::format("{}{}{}  ·  {} long  ·  under the {} rules", match.info.name,
            match.info.name.empty() ? "" : "  ·  ", counted(match.units.size(), "unit"),
            match.clock().format(match.end), session.execution().rules().name)));
        facts->setToolTip(qs(fmt::format(
            "{}, with the digest {}", counted(timeline.checkCount(), "check"), timeline.digest(session.context()))));
    });
}

} // namespace sightline
