#include "app/workbench/window/clip_dialog.h"

#include "app/clip/export.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/anonymity_key.h"
#include "app/workbench/widgets/labels.h"
#include "app/workbench/widgets/save_dialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QSlider>

namespace sightline {

ClipDialog::ClipDialog(Session& session, const std::shared_ptr<const Execution>& shown,
    const std::optional<Playback::Loop>& loop, Privacy privacy, QWidget* parent)
    : QDialog(parent)
    , m_source(session.source())
    , m_threads(session.threads())
    , m_studio(session.scenery())
    , m_subject(new QComboBox)
    , m_layout(new QComboBox)
    , m_format(new QComboBox)
    , m_size(new QComboBox)
    , m_rate(new QDoubleSpinBox)
    , m_limit(new QDoubleSpinBox)
    , m_withNotes(new QCheckBox("With the notes"))
    , m_anonymise(new QCheckBox("Anonymise"))
    , m_keepText(new QCheckBox("Keep the notes' texts"))
    , m_plain(new QCheckBox("No shadows (quicker)"))
    , m_choices(makeChoices())
    , m_preview(new QLabel)
    , m_position(new QSlider(Qt::Horizontal))
    , m_status(plainLabel("clip status"))
    , m_progress(new QProgressBar)
    , m_export(new QPushButton("Export…"))
    , m_close(new QPushButton)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Make a clip");
    m_keepText->setEnabled(false);
    connect(m_anonymise, &QCheckBox::toggled, m_keepText, &QWidget::setEnabled);
    m_anonymise->setChecked(privacy != Privacy::Named);
    m_keepText->setChecked(privacy == Privacy::AnonymousWithText);
    m_preview->setFixedSize(QSize(768, 432).scaled(
        (screen()->availableSize() - QSize(380, 150)).boundedTo({768, 432}), Qt::KeepAspectRatio));
    m_preview->setAlignment(Qt::AlignCenter);
    m_position->setAccessibleName("Frame");
    m_status->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_export->setDefault(true);
    offerSubjects(session, shown, loop);

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(10);
    grid->addWidget(m_preview, 0, 0);
    grid->addWidget(m_choices, 0, 1, 2, 2);
    grid->addWidget(m_position, 1, 0);
    grid->addWidget(m_takes = makeTakes(), 2, 0);
    grid->addWidget(m_progress, 2, 1, 1, 2);
    grid->addWidget(m_status, 3, 0);
    grid->addWidget(m_export, 3, 1);
    grid->addWidget(m_close, 3, 2);
    setExporting(false);

    m_stale.setSingleShot(true);
    connect(&m_stale, &QTimer::timeout, this, &ClipDialog::makeFilm);
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        showFrame();
        m_status->setText("No clip: " + message);
    });
    connect(m_position, &QSlider::valueChanged, this, &ClipDialog::showFrame);
    connect(m_close, &QPushButton::clicked, this, &ClipDialog::reject);
    connect(m_export, &QPushButton::clicked, this, [this] {
        const QString filter = m_format->currentText() + qs(fmt::format(" (*.{})", nameOf(chosenStyle().format)));
        if (const auto path = askWhereToSave(*this, "Export the clip", m_source.file.parent_path(), filter))
            exportTo(*path);
    });
    useUsualStyle();
}

void ClipDialog::offerSubjects(
    Session& session, const std::shared_ptr<const Execution>& shown, const std::optional<Playback::Loop>& loop)
{
    const ViewModel& viewModel = *session.viewModel();
    const Match& match = session.match();
    ClipPlan whole = planOf(shown, session.sideB().execution(), m_source.file, session.notebook().notes());
    whole.selection = viewModel.selection;
    const auto offer = [&](const std::string& name, const ClipPlan& plan) {
        m_subject->addItem(qs(name));
        m_subjects.push_back(plan);
    };
    const auto offerRange = [&](const std::string& name, Tick from, Tick to) {
        ClipPlan plan = whole;
        plan.from = std::min(from, match.end);
        plan.to = std::min(to, match.end);
        offer(name, plan);
    };
    if (loop)
        offerRange("The loop", loop->first, loop->last);

    Incident incident{
        viewModel.selection, viewModel.selection.shot ? viewModel.selection.shot->tick : viewModel.snapshot.tick};
    if (viewModel.explanation) {
        incident.selection.observer = viewModel.observer();
        incident.tick = viewModel.explanation->question.tick;
    }
    ClipPlan event = whole;
    event.centerOn(incident);
    offer(fmt::format("The {} at {}",
              viewModel.selection.shot    ? "shot"
                  : viewModel.explanation ? "check"
                                          : "moment",
              match.clock().format(incident.tick)),
        event);
    for (const Note& note : whole.notes) {
        if (note.kind == NoteKind::Range)
            offerRange("Range: " + note.title(), match.clock().ticks(note.from), match.clock().ticks(note.to));
    }
    offer("The whole match", whole);
}

QWidget* ClipDialog::makeChoices()
{
    m_subject->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_subject->setMinimumContentsLength(18);
    m_layout->setObjectName("layout");
    m_layout->addItems({"3D", "Map", "Gunner's sight", "Observer's eye"});
    m_layout->setCurrentIndex(Renderer3D::available() ? 0 : 1);
    m_format->addItems({"MP4", "WebM", "GIF", "PNG"});
    for (const QSize size : {QSize(640, 360), QSize(800, 450), QSize(1280, 720), QSize(1920, 1080), QSize(2560, 1440)})
        m_size->addItem(QString("%1 × %2").arg(size.width()).arg(size.height()), size);
    m_rate->setDecimals(1);
    m_limit->setDecimals(1);
    m_limit->setRange(0, 9999);
    m_limit->setSuffix(" MB");
    m_limit->setSpecialValueText("none");
    m_withNotes->setChecked(true);

    auto* choices = new QWidget;
    auto* form = new QFormLayout(choices);
    form->setContentsMargins(0, 0, 0, 0);
    form->addRow("Shows", m_subject);
    form->addRow("Layout", m_layout);
    form->addRow("Format", m_format);
    form->addRow("Size", m_size);
    form->addRow("Frames a second", m_rate);
    form->addRow("File size limit", m_limit);
    form->addRow("", m_plain);
    form->addRow("", m_withNotes);
    form->addRow("", m_anonymise);
    form->addRow("", m_keepText);

    const auto outdate = [this] { m_stale.start(); };
    for (QComboBox* box : {m_subject, m_layout, m_size})
        connect(box, &QComboBox::currentIndexChanged, this, outdate);
    for (QDoubleSpinBox* box : {m_rate, m_limit})
        connect(box, &QDoubleSpinBox::valueChanged, this, outdate);
    for (QCheckBox* box : {m_plain, m_withNotes, m_anonymise, m_keepText})
        connect(box, &QCheckBox::toggled, this, outdate);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ClipDialog::useUsualStyle);
    connect(m_size, &QComboBox::currentIndexChanged, this, [this] { m_rate->setMaximum(chosenStyle().fastest()); });
    return choices;
}

QWidget* ClipDialog::makeTakes()
{
    auto* takes = new QWidget;
    auto* grid = new QGridLayout(takes);
    grid->setContentsMargins(0, 0, 0, 0);
    for (const Take take : allOf<Take>()) {
        constexpr std::array kTitles{"1. Place", "2. Cause", "3. Evidence", "4. Outcome"};
        const auto column = static_cast<int>(take);
        const TakeRow& row = m_takeRows[take] = {new QCheckBox(kTitles[column]), new QComboBox, new QDoubleSpinBox};
        row.kept->setObjectName(qs(nameOf(take)));
        row.kept->setChecked(true);
        row.view->setAccessibleName(qs(nameOf(take)) + " view");
        for (const TakeView view : allOf<TakeView>())
            row.view->addItem(qs(nameOf(view)) + (view == TakeView::Usual ? " view" : ""));
        row.seconds->setAccessibleName(qs(nameOf(take)) + " length");
        row.seconds->setRange(0, TakeChoice::kLongest);
        row.seconds->setDecimals(1);
        row.seconds->setSuffix(" s");
        row.seconds->setSpecialValueText("usual");
        grid->addWidget(row.kept, 0, 2 * column, 1, 2);
        grid->addWidget(row.view, 1, 2 * column);
        grid->addWidget(row.seconds, 1, 2 * column + 1);
        const auto outdate = [this] { m_stale.start(); };
        connect(row.kept, &QCheckBox::toggled, this, outdate);
        for (QWidget* part : std::initializer_list<QWidget*>{row.view, row.seconds})
            connect(row.kept, &QCheckBox::toggled, part, &QWidget::setEnabled);
        connect(row.view, &QComboBox::currentIndexChanged, this, outdate);
        connect(row.seconds, &QDoubleSpinBox::valueChanged, this, outdate);
    }
    return takes;
}

Takes ClipDialog::chosenTakes() const
{
    Takes takes;
    for (const Take take : allOf<Take>()) {
        const auto& [kept, view, seconds] = m_takeRows[take];
        takes[take] = {kept->isChecked(), static_cast<TakeView>(view->currentIndex()),
            seconds->value() > 0 ? std::optional(seconds->value()) : std::nullopt};
    }
    return takes;
}

void ClipDialog::useUsualStyle()
{
    const ClipStyle usual = ClipStyle::usualFor(static_cast<ClipFormat>(m_format->currentIndex()));
    m_size->setCurrentIndex(m_size->findData(QSize(usual.width, usual.height)));
    m_rate->setRange(1, chosenStyle().fastest());
    m_rate->setValue(usual.framesPerSecond);
    m_stale.start();
}

ClipStyle ClipDialog::chosenStyle() const
{
    const QSize pixels = m_size->currentData().toSize();
    return {static_cast<ClipFormat>(m_format->currentIndex()), static_cast<Layout>(m_layout->currentIndex()),
        pixels.width(), pixels.height(), m_rate->value(), static_cast<std::uintmax_t>(m_limit->value() * 1e6),
        m_plain->isChecked() ? Quality::Plain : Quality::Fine};
}

void ClipDialog::makeFilm()
{
    m_stale.stop();
    m_film.reset();
    ClipPlan plan = m_subjects[m_subject->currentIndex()];
    if (!m_withNotes->isChecked())
        plan.notes.clear();
    m_export->setEnabled(false);
    m_takes->setEnabled(plan.deciding && plan.selection.target != kNoUnit);
    m_status->setText("Preparing…");
    m_worker.cancel();
    m_worker.submit([this, plan, takes = chosenTakes(), style = chosenStyle(),
                        privacy = privacyOf(m_anonymise->isChecked(), m_keepText->isChecked())](
                        const Progress& progress) mutable -> std::function<void()> {
        plan.direct(takes);
        plan.anonymise(privacy, {m_threads, progress});
        return [this, film = std::make_shared<Film>(std::move(plan), style, m_studio)] {
            m_film = film;
            const QSignalBlocker quiet(m_position);
            m_position->setRange(0, m_film->frameCount() - 1);
            m_position->setValue(m_film->keyFrame());
            m_position->setEnabled(m_film->style().format != ClipFormat::Png);
            showFrame();
        };
    });
}

void ClipDialog::showFrame()
{
    m_preview->setText("Nothing to preview");
    try {
        if (m_film) {
            QImage picture
                = m_film->frame(m_position->value())
                      .scaled(m_preview->size() * devicePixelRatioF(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
            picture.setDevicePixelRatio(devicePixelRatioF());
            m_preview->setPixmap(QPixmap::fromImage(picture));
            const double rate = m_film->style().framesPerSecond;
            m_status->setText(m_film->style().format == ClipFormat::Png
                    ? "One picture."
                    : qs(fmt::format("{:.1f} s of {:.1f} s, in {}.", m_position->value() / rate,
                          m_film->frameCount() / rate, counted(m_film->frameCount(), "frame"))));
        }
    } catch (const std::exception& error) {
        m_film.reset();
        m_status->setText("No clip: " + qs(error.what()));
    }
    m_export->setEnabled(m_film != nullptr);
}

void ClipDialog::setExporting(bool exporting)
{
    m_exporting = exporting;
    m_cancelled = false;
    for (QWidget* part : std::initializer_list<QWidget*>{m_choices, m_takes, m_position, m_export})
        part->setEnabled(!exporting);
    m_progress->setVisible(exporting);
    m_close->setText(exporting ? "Cancel" : "Close");
}

/// Qt 3D draws on this thread, so the dialog stays alive by handling events between frames.
void ClipDialog::exportTo(const Path& path)
{
    while (!settled())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
    if (!m_film)
        return;
    setExporting(true);
    m_status->setText("Rendering…");
    try {
        checkOutput(path, fmt::format(".{}", nameOf(m_film->style().format)), m_source);
        const ClipResult result = exportClip(*m_film, path, [this](double done) {
            m_progress->setValue(static_cast<int>(100 * done));
            QApplication::processEvents();
            if (m_cancelled)
                throw Cancelled();
        });
        m_status->setText(qs(fmt::format("Saved {}, {} kB{}.", path.string(), (result.bytes + 999) / 1000,
            result.squeezed ? ", squeezed to fit" : "")));
        if (m_film->plan().anonymous)
            showAnonymityKey(m_subjects.front().a->match(), this);
    } catch (const Cancelled&) {
        m_status->setText("Cancelled. Nothing was written.");
    } catch (const std::exception& error) {
        m_status->setText("Nothing was written: " + qs(error.what()));
    }
    setExporting(false);
}

void ClipDialog::reject()
{
    m_cancelled = true;
    if (!m_exporting)
        QDialog::reject();
}

} // namespace sightline
