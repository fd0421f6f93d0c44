#pragma once

#include "app/clip/film.h"
#include "app/workbench/session/playback.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QSlider;

namespace sightline {

/// Chooses what a clip shows and how, previews its very frames, and exports it.
class ClipDialog : public QDialog {
    Q_OBJECT

public:
    /// `shown` is the session's match, or that with the sandbox's edits.
    ClipDialog(Session& session, const std::shared_ptr<const Execution>& shown,
        const std::optional<Playback::Loop>& loop, Privacy privacy, QWidget* parent);

    /// Returns when it is done, has failed or is cancelled; the dialog says which.
    void exportTo(const Path& path);
    /// Cancels an export, and closes only when there is none.
    void reject() override;
    /// Whether the preview is of the choices as they stand.
    bool settled() const { return !m_stale.isActive() && !m_worker.busy(); }

private:
    void offerSubjects(
        Session& session, const std::shared_ptr<const Execution>& shown, const std::optional<Playback::Loop>& loop);
    QWidget* makeChoices();
    QWidget* makeTakes();
    Takes chosenTakes() const;
    ClipStyle chosenStyle() const;
    void useUsualStyle();
    void makeFilm();
    void showFrame();
    void setExporting(bool exporting);

    Source m_source;
    int m_threads;
    std::vector<ClipPlan> m_subjects;
    Studio m_studio;
    std::shared_ptr<Film> m_film;
    QTimer m_stale;
    bool m_exporting = false;
    bool m_cancelled = false;

    QComboBox* m_subject;
    QComboBox* m_layout;
    QComboBox* m_format;
    QComboBox* m_size;
    QDoubleSpinBox* m_rate;
    QDoubleSpinBox* m_limit;
    QCheckBox* m_withNotes;
    QCheckBox* m_anonymise;
    QCheckBox* m_keepText;
    QCheckBox* m_plain;
    struct TakeRow {
        QCheckBox* kept = nullptr;
        QComboBox* view = nullptr;
        QDoubleSpinBox* seconds = nullptr;
    };
    TableBy<Take, TakeRow> m_takeRows;
    QWidget* m_takes = nullptr;
    QWidget* m_choices;
    QLabel* m_preview;
    QSlider* m_position;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_export;
    QPushButton* m_close;
    Worker m_worker;
};

} // namespace sightline
