#include "views/verdict/confirmation_strip.h"

#include "model/base/text.h"
#include "model/report/confirmation_report.h"
#include "model/report/text/plain_text.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>

namespace soundcheck {
namespace {

const ConfirmedPreset* presetOf(const ConfirmationStrip::Content& content)
{
    if (!content.confirmation) {
        return nullptr;
    }
    const std::vector<ConfirmedPreset>& presets = content.confirmation->presets;
    const auto found = std::ranges::find(presets, content.colour, &ConfirmedPreset::colour);
    return found == presets.end() ? nullptr : &*found;
}

} // namespace

ConfirmationStrip::ConfirmationStrip(QWidget* parent)
    : QFrame(parent),
      m_headline(plainLabel({}, this)),
      m_figures(plainLabel({}, this)),
      m_action(new QPushButton(this))
{
    setObjectName("confirmation");
    setAccessibleName(tr("Confirmation by bots"));
    setProperty("card", true);
    m_headline->setObjectName("confirmationHeadline");
    m_headline->setTextFormat(Qt::RichText);
    m_figures->setObjectName("confirmationFigures");
    m_figures->setFont(smallFont());
    m_figures->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setTone(m_figures, "muted");
    m_action->setObjectName("confirmationAction");
    m_action->setFocusPolicy(Qt::TabFocus);
    m_action->setFont(smallFont());
    connect(m_action, &QPushButton::clicked, this, [this] {
        // A copy, since acting brings new content.
        const std::function<void()> act = m_act;
        act();
    });
    QToolButton* close = quietButton("✕", this);
    close->setFocusPolicy(Qt::TabFocus);
    close->setObjectName("dismissConfirmation");
    close->setAccessibleName(tr("Dismiss the confirmation"));
    close->setToolTip(close->accessibleName());
    connect(close, &QToolButton::clicked, this, &ConfirmationStrip::dismissed);

    auto* words = new QVBoxLayout;
    words->setSpacing(1);
    words->addWidget(m_headline);
    words->addWidget(m_figures);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(16, 5, 6, 5);
    row->addLayout(words, 1);
    row->addWidget(m_action);
    row->addWidget(close);
}

void ConfirmationStrip::setContent(const Content& content)
{
    const ConfirmedPreset* preset = presetOf(content);
    const bool final = preset && content.confirmation->final;
    std::vector<std::string> lines;
    std::vector<std::string> status;
    m_agreement = final ? std::optional(preset->agreement) : std::nullopt;
    m_headlineText = content.running ? tr("The bots are playing…") : tr("Not confirmed.");
    if (preset) {
        m_headlineText = QString::fromStdString(printable(preset->headline));
        status.push_back(confirmationBasis(*content.confirmation));
        lines = preset->figures;
        if (final && !preset->notes.empty()) {
            lines.push_back(join(preset->notes, " "));
        }
    }
    status.push_back(content.status.toStdString());
    std::erase(status, "");
    m_status = QString::fromStdString(printable(join(status, "  ·  ")));
    m_figures->setText(QString::fromStdString(printable(join(lines, "\n"))));
    m_figures->setVisible(!lines.empty());
    writeHeadline();

    m_act = nullptr;
    if (content.running) {
        m_action->setText(tr("Stop"));
        m_act = [this] { emit stopRequested(); };
    } else if (!final) {
        m_action->setText(tr("Carry on"));
        m_act = [this] { emit resumeRequested(); };
    } else if (m_agreement == Agreement::CannotTell && !preset->figures.empty()) {
        const int seeds = 2 * content.confirmation->seeds;
        m_action->setText(tr("Play %L1 seeds").arg(seeds));
        m_act = [this, seeds] { emit seedsRequested(seeds); };
    }
    m_action->setVisible(m_act != nullptr);
}

void ConfirmationStrip::changeEvent(QEvent* event)
{
    QFrame::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && layout() != nullptr) {
        writeHeadline();
    }
}

void ConfirmationStrip::writeHeadline()
{
    const Theme& theme = Theme::current();
    const std::array byAgreement{theme.friendly, theme.enemy, theme.text};
    const QColor colour =
        m_agreement ? byAgreement.at(static_cast<std::size_t>(*m_agreement)) : theme.mutedText;
    m_headline->setText(QString("<span style='font-weight:600; color:%1'>%2</span> &nbsp; "
                                "<span style='font-size:12px; color:%3'>%4</span>")
                            .arg(colour.name(), m_headlineText.toHtmlEscaped(),
                                 theme.mutedText.name(), m_status.toHtmlEscaped()));
}

} // namespace soundcheck
