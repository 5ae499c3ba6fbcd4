#include "views/help/help_window.h"

#include "views/help/page_view.h"
#include "views/parts/small_parts.h"

#include <QDesktopServices>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>

namespace soundcheck {
namespace {

constexpr QSize roomySize{1160, 820};
constexpr int listWidth = 240;
constexpr int placeRole = Qt::UserRole;

QListWidgetItem* itemFor(const QString& title, const QUrl& place)
{
    auto* item = new QListWidgetItem(title);
    item->setData(placeRole, place);
    return item;
}

bool isListOfHits(const QUrl& place)
{
    return place.path().isEmpty() && place.hasQuery();
}

} // namespace

HelpWindow::HelpWindow(Manual manual, QWidget* parent)
    : QDialog(parent, Qt::Window),
      m_manual(std::move(manual)),
      m_search(new QLineEdit(this)),
      m_list(new QListWidget(this)),
      m_back(makeStepButton("manualBack", tr("Back"), QKeySequence::Back, -1)),
      m_forward(makeStepButton("manualForward", tr("Forward"), QKeySequence::Forward, 1)),
      m_remark(plainLabel({}, this)),
      m_page(new PageView(m_manual.folder(), this))
{
    setObjectName("helpWindow");
    setWindowTitle(tr("Soundcheck manual"));
    m_search->setObjectName("manualSearch");
    m_search->setAccessibleName(tr("Search the manual"));
    m_search->setPlaceholderText(m_search->accessibleName());
    m_search->installEventFilter(this);
    m_remark->setObjectName("manualRemark");
    setTone(m_remark, "warning");
    listPages();
    layOut();
    resize(roomySize.boundedTo(screen()->availableSize() - QSize(40, 50)));
    m_page->setFocus();

    connect(m_page, &QTextBrowser::anchorClicked, this, &HelpWindow::follow);
    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
        for (const QListWidgetItem* item : m_list->selectedItems()) {
            go(item->data(placeRole).toUrl());
        }
    });
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& words) {
        if (!words.trimmed().isEmpty()) {
            go(manualPlace({}, {}, words.simplified()));
        } else if (isListOfHits(place())) {
            step(-1);
        }
    });
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (const std::vector<QUrl> hits = m_manual.search(m_search->text()); !hits.empty()) {
            go(hits.front());
            m_page->setFocus();
        }
    });
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] {
        m_search->setFocus(Qt::ShortcutFocusReason);
        m_search->selectAll();
    });
}

QPushButton* HelpWindow::makeStepButton(const char* name, const QString& text,
                                        QKeySequence::StandardKey key, int steps)
{
    auto* button = new QPushButton(text, this);
    button->setObjectName(name);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    button->setToolTip(QKeySequence(key).toString(QKeySequence::NativeText));
    connect(button, &QPushButton::clicked, this, [this, steps] { step(steps); });
    connect(new QShortcut(key, this), &QShortcut::activated, button, &QPushButton::click);
    return button;
}

void HelpWindow::layOut()
{
    m_search->setFixedWidth(listWidth);
    m_search->setMinimumHeight(m_back->sizeHint().height());
    m_list->setFixedWidth(listWidth);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(8);
    grid->addWidget(m_search, 0, 0);
    grid->addWidget(m_back, 0, 1);
    grid->addWidget(m_forward, 0, 2);
    grid->addWidget(m_remark, 0, 3);
    grid->addWidget(m_list, 1, 0);
    grid->addWidget(m_page, 1, 1, 1, 3);
    grid->setColumnStretch(3, 1);
}

void HelpWindow::listPages()
{
    m_list->setObjectName("manualPages");
    m_list->setAccessibleName(tr("Pages"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    QString group;
    for (const ManualPage& page : m_manual.pages()) {
        if (std::exchange(group, page.group) != page.group) {
            auto* heading = new QListWidgetItem(page.group, m_list);
            heading->setFlags(Qt::NoItemFlags);
            heading->setFont(bold);
        }
        m_list->addItem(itemFor(page.title, manualPlace(page.file)));
    }
}

void HelpWindow::go(const QUrl& place)
{
    if (!m_manual.markdownAt(place)) {
        m_remark->setText(tr("%1 is among Soundcheck's sources, and is not a page of this manual.")
                              .arg(QUrl("docs/").resolved(place).path()));
        return;
    }
    // Each letter typed into the search is not a visit of its own.
    if (place == this->place() || (isListOfHits(place) && isListOfHits(this->place()))) {
        --m_current;
    } else if (m_current >= 0) {
        m_visits[m_current].scrolled = m_page->scrolled();
    }
    m_visits.resize(++m_current);
    m_visits.push_back({place});
    showVisit();
    m_page->scrollToSection(place.fragment());
}

QUrl HelpWindow::place() const
{
    return m_current < 0 ? QUrl() : m_visits[m_current].place;
}

void HelpWindow::follow(const QUrl& link)
{
    if (!link.isRelative()) {
        QDesktopServices::openUrl(link);
    } else if (link.path().isEmpty()) {
        go(manualPlace(place().path(), link.fragment()));
    } else {
        go(link);
    }
}

void HelpWindow::step(int steps)
{
    const int next = m_current + steps;
    if (next >= 0 && next < std::ssize(m_visits)) {
        m_visits[m_current].scrolled = m_page->scrolled();
        m_current = next;
        showVisit();
        m_page->setScrolled(m_visits[m_current].scrolled);
    }
}

void HelpWindow::showVisit()
{
    m_page->setPage(*m_manual.markdownAt(place()), wordsAt(place()));
    m_remark->clear();
    if (m_back->hasFocus() || m_forward->hasFocus()) {
        m_page->setFocus();
    }
    m_back->setEnabled(m_current > 0);
    m_forward->setEnabled(m_current + 1 < std::ssize(m_visits));
    markInList();
}

void HelpWindow::markInList()
{
    const QSignalBlocker quiet(m_list);
    m_list->clearSelection();
    for (int row = 0; row < m_list->count() && !isListOfHits(place()); ++row) {
        QListWidgetItem* item = m_list->item(row);
        if (item->data(placeRole).toUrl().path() == place().path()) {
            m_list->setCurrentItem(item);
        }
    }
}

bool HelpWindow::eventFilter(QObject* watched, QEvent* event)
{
    return (watched == m_search && clearsOnEscape(*m_search, *event)) ||
           QDialog::eventFilter(watched, event);
}

} // namespace soundcheck
