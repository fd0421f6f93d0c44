#include "app/workbench/window/start_page.h"

#include "app/scene/theme.h"
#include "app/workbench/window/gallery.h"
#include "app/workbench/window/recent_files.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace sightline {

namespace {

constexpr QSize kGalleryPicture(272, 153);

/// The window takes the drop, wherever it falls.
class DropTarget : public QLabel {
public:
    DropTarget()
        : QLabel("<big>Drop a recording here</big><br>A replay, a match log, a table of poses, or a World of Tanks or "
                 "Tacview file. Drop its map with it to see what stood in the way.")
    {
        setAlignment(Qt::AlignCenter);
        setWordWrap(true);
        setMargin(18);
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        {
            QPainter painter(this);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(theme().dimText, 1.5, Qt::DashLine));
            painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 8, 8);
        }
        QLabel::paintEvent(event);
    }
};

/// A picture, over its question and its title.
class GalleryCard : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return kGalleryPicture + QSize(12, 3 * option.fontMetrics.height() + 22);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const bool lit = option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
        const QRect picture(option.rect.topLeft() + QPoint(6, 6), kGalleryPicture);
        painter->save();
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        painter->fillRect(option.rect, lit ? blend(theme().panel, theme().accent, 0.4) : theme().panel);
        painter->drawPixmap(picture, index.data(Qt::DecorationRole).value<QPixmap>());
        const QRect text = option.rect.adjusted(8, picture.height() + 11, -8, -5);
        painter->setPen(theme().dimText);
        painter->drawText(text, Qt::AlignBottom,
            option.fontMetrics.elidedText(index.data(Qt::UserRole).toString(), Qt::ElideRight, text.width()));
        QFont bold = option.font;
        bold.setBold(true);
        painter->setFont(bold);
        painter->setPen(theme().text);
        painter->drawText(text, Qt::TextWordWrap, index.data().toString());
        painter->restore();
    }
};

QListWidget* openingList(const char* name, const std::function<void(int)>& open)
{
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setAccessibleName(name);
    list->setFrameShape(QFrame::NoFrame);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->viewport()->setBackgroundRole(QPalette::Window);
    list->viewport()->setCursor(Qt::PointingHandCursor);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        QObject::connect(list, signal, list, [list, open](const QListWidgetItem* item) { open(list->row(item)); });
    return list;
}

} // namespace

StartPage::StartPage(Session& session, const QList<QAction*>& commands)
    : m_session(session)
{
    auto* side = new QWidget;
    side->setFixedWidth(fontMetrics().averageCharWidth() * 44);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(8);
    column->addWidget(new QLabel("<h1>Sightline</h1><p><big>How did he see me?</big></p>"));
    column->addWidget(new DropTarget);
    for (QAction* command : commands) {
        auto* button = new QPushButton(command->text());
        button->setMinimumHeight(30);
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, command, &QAction::trigger);
        column->addWidget(button);
    }
    column->addWidget(m_recentTitle = new QLabel("<h3>Recent</h3>"));
    column->addWidget(m_recent = makeRecent(), 1);

    auto* examples = new QVBoxLayout;
    examples->addWidget(new QLabel("<h3>Or start with an example</h3>"));
    examples->addWidget(makeGallery());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(24, 18, 8, 0);
    row->setSpacing(24);
    row->addWidget(side);
    row->addLayout(examples, 1);
}

QListWidget* StartPage::makeRecent()
{
    QListWidget* list = openingList("Recent matches", [this](int row) { m_session.open(m_sources[row]); });
    list->setTextElideMode(Qt::ElideMiddle);
    list->setSpacing(2);
    return list;
}

QListWidget* StartPage::makeGallery()
{
    const std::vector<GalleryEntry> entries = galleryEntries();
    QListWidget* list = openingList("Examples", [this, entries](int row) {
        Source source;
        source.file = entries[row].file;
        m_session.open(source, entries[row].question);
    });
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setVerticalScrollMode(QListView::ScrollPerPixel);
    list->setSpacing(5);
    list->setMouseTracking(true);
    list->setItemDelegate(new GalleryCard(list));
    for (const GalleryEntry& entry : entries) {
        auto* item = new QListWidgetItem(qs(entry.asks), list);
        item->setData(Qt::DecorationRole, QPixmap(QString::fromStdString(entry.picture().string())));
        item->setData(Qt::UserRole, qs(entry.title));
        item->setToolTip(qs(entry.lesson));
    }
    return list;
}

void StartPage::showEvent(QShowEvent* /*event*/)
{
    m_recent->clear();
    m_sources = recentSources();
    for (const Source& source : m_sources)
        (new QListWidgetItem(qs(source.file.filename().string()), m_recent))
            ->setToolTip(qs(source.file.string()).toHtmlEscaped().prepend("<p>"));
    m_recentTitle->setVisible(!m_sources.empty());
}

} // namespace sightline
