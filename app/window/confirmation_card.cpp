#include "app/window/confirmation_card.h"

#include "app/window/dialogs/typing.h"
#include "views/parts/small_parts.h"
#include "views/verdict/verdict_banner.h"

#include <QAction>
#include <QPushButton>

namespace soundcheck {

ConfirmationCard::ConfirmationCard(Session& session, VerdictBanner* banner, QWidget* parent)
    : ConfirmationStrip(parent),
      m_session(session),
      m_command(new QAction(tr("Confirm with bots"), this)),
      m_button(new QPushButton(m_command->text(), banner))
{
    Confirmer* confirmer = &session.confirmer;
    m_command->setObjectName("confirmWithBots");
    m_command->setShortcut(Qt::Key_F6);
    connect(m_command, &QAction::triggered, confirmer, [confirmer] {
        finishTyping();
        confirmer->start();
    });
    m_button->setObjectName("confirmButton");
    // It goes when clicked, and would hand the focus, and the space bar, to some other control.
    m_button->setFocusPolicy(Qt::TabFocus);
    m_button->setFont(smallFont());
    m_button->setToolTip(plainToolTip(
        tr("Has bots play this comparison on the full rules, in the background, and says whether "
           "they agree.  (F6)")));
    connect(m_button, &QPushButton::clicked, m_command, &QAction::trigger);
    banner->addButton(m_button);

    connect(this, &ConfirmationStrip::stopRequested, confirmer, &Confirmer::stop);
    connect(this, &ConfirmationStrip::resumeRequested, m_command, &QAction::trigger);
    connect(this, &ConfirmationStrip::seedsRequested, confirmer,
            [confirmer](int seeds) { confirmer->start(seeds); });
    connect(this, &ConfirmationStrip::dismissed, confirmer, &Confirmer::dismiss);
    connect(confirmer, &Confirmer::changed, this, &ConfirmationCard::refresh);
    connect(&session.document, &Document::selectionChanged, this, &ConfirmationCard::refresh);
    refresh();
}

void ConfirmationCard::refresh()
{
    const Confirmer& confirmer = m_session.confirmer;
    m_command->setEnabled(confirmer.isPossible() && !confirmer.isRunning());
    m_button->setVisible(confirmer.isPossible() && !confirmer.isWanted());
    if (confirmer.isWanted()) {
        const std::optional<Confirmation>& confirmation = confirmer.confirmation();
        setContent({confirmation ? &*confirmation : nullptr, m_session.document.candidate().colour,
                    confirmer.isRunning(), confirmer.status()});
    }
    setVisible(confirmer.isWanted());
}

} // namespace soundcheck
