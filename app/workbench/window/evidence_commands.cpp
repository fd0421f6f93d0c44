#include "app/workbench/window/evidence_commands.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/anonymity_key.h"
#include "app/workbench/widgets/save_dialog.h"
#include "app/workbench/window/clip_dialog.h"
#include "core/foundation/output_file.h"
#include "core/tools/evidence/copy.h"
#include "core/tools/evidence/report.h"
#include "core/tools/evidence/slice.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QPainter>

namespace sightline {

namespace {

/// What evidence is made from: the match on screen, played through with the sandbox's edits if it has any.
std::shared_ptr<const Execution> executionShown(const ViewModel& viewModel, const RunOptions& options)
{
    if (viewModel.alterations.empty())
        return viewModel.execution;
    return std::make_shared<const Execution>(
        markedAltered(viewModel.execution->context(), viewModel.alterations), options);
}

} // namespace

EvidenceCommands::EvidenceCommands(Session& session, const Playback& playback, QWidget& view, QMenu& menu)
    : QObject(&menu)
    , m_session(session)
    , m_playback(playback)
    , m_view(view)
{
    QAction* sentence = menu.addAction("Copy the &sentence", Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] {
        QApplication::clipboard()->setText(qs(m_session.viewModel()->headline().sentence));
        Q_EMIT done("Copied the sentence");
    });
    QAction* picture
        = menu.addAction("Copy a &picture", Qt::CTRL | Qt::SHIFT | Qt::Key_P, this, &EvidenceCommands::copyPicture);
    menu.addSeparator();
    QAction* report
        = menu.addAction("Save a &report…", Qt::CTRL | Qt::Key_R, this, [this] { askAndSave(Kind::Report); });
    QAction* slice = menu.addAction("Save a s&lice…", Qt::CTRL | Qt::Key_L, this, [this] { askAndSave(Kind::Slice); });
    QAction* pin = menu.addAction("Pin the &verdict…", this, [this] { askAndSave(Kind::Pin); });
    QAction* clip
        = menu.addAction("Make a &clip…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, this, &EvidenceCommands::makeClip);
    m_anonymise = menu.addAction("&Anonymise these files");
    m_anonymise->setCheckable(true);
    m_keepText = menu.addAction("&Keep the notes' texts in them");
    m_keepText->setCheckable(true);
    m_keepText->setEnabled(false);
    connect(m_anonymise, &QAction::toggled, m_keepText, &QAction::setEnabled);

    const auto refresh = [=, this] {
        const ViewModel* viewModel = m_session.viewModel().get();
        const bool ofCheck = viewModel != nullptr && viewModel->explanation;
        sentence->setEnabled(viewModel != nullptr && !viewModel->headline().sentence.empty());
        picture->setEnabled(viewModel != nullptr);
        slice->setEnabled(viewModel != nullptr);
        clip->setEnabled(viewModel != nullptr);
        report->setEnabled(ofCheck || (viewModel != nullptr && viewModel->shot));
        pin->setEnabled(ofCheck && viewModel->explanation->spotted.has_value());
    };
    connect(&session, &Session::viewModelChanged, this, refresh);
    refresh();
}

void EvidenceCommands::makeClip()
{
    const auto offer = [this](const std::shared_ptr<const Execution>& shown) {
        (new ClipDialog(m_session, shown, m_playback.loop(), privacy(), m_view.window()))->open();
    };
    if (m_session.viewModel()->alterations.empty())
        return offer(m_session.viewModel()->execution);
    m_session.saver().enqueue(
        [this, offer, viewModel = m_session.viewModel()](const Progress& progress) -> std::function<void()> {
            return [this, offer, viewModel,
                       shown = executionShown(*viewModel, {m_session.threads(), progress, Purpose::Browsing})] {
                if (viewModel->execution == m_session.viewModel()->execution)
                    offer(shown);
            };
        });
}

Privacy EvidenceCommands::privacy() const
{
    return privacyOf(m_anonymise->isChecked(), m_keepText->isChecked());
}

void EvidenceCommands::askAndSave(Kind kind)
{
    const char* title = kind == Kind::Report ? "Save a report of this moment"
        : kind == Kind::Pin                  ? "Pin this verdict for sightline verify"
        : m_playback.loop()                  ? "Save the loop as a slice"
                                             : "Save the 30 s round this moment as a slice";
    if (const auto path = askWhereToSave(m_view, title, m_session.source().file.parent_path(),
            kind == Kind::Report ? "Web page (*.html)" : "Replay (*.slr)"))
        save(kind, *path);
}

void EvidenceCommands::save(Kind kind, const Path& path)
{
    const std::shared_ptr<const ViewModel> viewModel = m_session.viewModel();
    const Question question
        = viewModel->explanation ? viewModel->explanation->question : Question{m_session.playhead()};
    const Tick reach = m_session.match().clock().ticks(15);
    const Playback::Loop range = m_playback.loop().value_or(
        Playback::Loop{std::max(0, question.tick - reach), std::min(m_session.match().end, question.tick + reach)});
    m_session.saver().enqueue([=, this, threads = m_session.threads(), source = m_session.source(), chosen = privacy(),
                                  notes = m_session.notebook().notes()](
                                  const Progress& progress) -> std::function<void()> {
        checkOutput(path, kind == Kind::Report ? ".html" : ".slr", source);
        const auto played = executionShown(*viewModel, {threads, stageOf(progress, 0, 0.2)});
        const Execution& execution = *played;
        const auto named = std::make_shared<Match>();
        std::optional<Path> aside;
        if (kind == Kind::Report) {
            named->units = execution.match().units;
            ReportParts parts{{}, notes};
            const Execution shown = chosen == Privacy::Named
                ? execution
                : Execution(anonymised(execution.context(), parts.notes, chosen), {threads, stageOf(progress, 0, 0.3)});
            const bool ofShot = viewModel->shot && findShot(shown.timeline(), viewModel->shot->key()) != nullptr;
            if (!ofShot)
                parts.audit = sightline::audit(shown, {threads, stageOf(progress, 0.3, 1)});
            writeText(path, ofShot ? reportOf(shown, viewModel->shot->key(), parts) : reportOf(shown, question, parts));
        } else {
            Match part = kind == Kind::Pin ? pinned(execution, question, "", threads)
                                           : sliceOf(execution.match(), range.first, range.last);
            named->units = part.units;
            aside = Copier(source, path, chosen).save(std::move(part), execution.match());
        }
        return [=, this] {
            Q_EMIT done(
                qs("Saved " + path.string() + (aside ? "; its earlier notes are now in " + aside->string() : "")));
            if (chosen != Privacy::Named)
                showAnonymityKey(*named, m_view.window());
        };
    });
}

/// The view, over the sentence and the facts that are needed to find the moment again.
void EvidenceCommands::copyPicture()
{
    constexpr int kPad = 10;
    const ViewModel& viewModel = *m_session.viewModel();
    const QString caption = (qs(viewModel.headline().sentence) + "\n"
        + qs(fmt::format("{}  ·  {}  ·  rules {}", m_session.source().file.filename().string(),
            viewModel.context().clock().format(viewModel.snapshot.tick), viewModel.context().rules->name)))
                                .trimmed();
    const QRect text = m_view.fontMetrics().boundingRect(
        QRect(kPad, m_view.height() + kPad, m_view.width() - 2 * kPad, 0), Qt::TextWordWrap, caption);
    QImage picture(QSize(m_view.width(), text.bottom() + kPad) * m_view.devicePixelRatioF(), QImage::Format_RGB32);
    picture.setDevicePixelRatio(m_view.devicePixelRatioF());
    picture.fill(theme().panel);
    QPainter painter(&picture);
    painter.drawPixmap(0, 0, m_view.grab());
    painter.setFont(m_view.font());
    painter.setPen(theme().text);
    painter.drawText(text.adjusted(0, 0, kPad, 0), Qt::TextWordWrap, caption);
    painter.end();
    QApplication::clipboard()->setImage(picture);
    Q_EMIT done("Copied a picture");
}

} // namespace sightline
