#include "views/measures/formula_field.h"

#include "model/lab/measures/completion.h"
#include "views/theme/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QPainter>
#include <QStringListModel>

namespace soundcheck {

FormulaField::FormulaField(QWidget* parent)
    : QLineEdit(parent),
      m_words(new QStringListModel(this)),
      m_completer(new QCompleter(m_words, this))
{
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
            &FormulaField::takeWord);
    connect(this, &QLineEdit::textChanged, this, &FormulaField::check);
    connect(this, &QLineEdit::textEdited, this, &FormulaField::offerWords);
}

void FormulaField::setModels(std::vector<ModelDescription> models)
{
    m_models = std::move(models);
    check();
}

const ModelDescription* FormulaField::ableModel() const
{
    return m_able ? &m_models[*m_able] : nullptr;
}

std::string FormulaField::formula() const
{
    return text().trimmed().isEmpty() ? "" : text().toStdString();
}

void FormulaField::check()
{
    m_able.reset();
    m_mistake.reset();
    for (std::size_t index = 0; !formula().empty() && !m_able && index < m_models.size(); ++index) {
        try {
            const Formula read(formula(), m_models[index]);
            m_able = index;
            m_mistake.reset();
        } catch (const FormulaError& error) {
            // The model that read furthest has the most telling complaint.
            if (!m_mistake || error.offset > m_mistake->offset ||
                (error.offset == m_mistake->offset && m_models[index].confirms)) {
                m_mistake = error;
            }
        }
    }
    setAccessibleDescription(m_mistake ? QString::fromUtf8(m_mistake->what()) : QString());
    update();
    emit checked();
}

int FormulaField::placeOf(std::size_t byte) const
{
    return static_cast<int>(QString::fromStdString(formula().substr(0, byte)).size());
}

void FormulaField::offerWords()
{
    const FormulaCompletion completion =
        completeFormula(text().left(cursorPosition()).toStdString(), m_models);
    QStringList words;
    for (const std::string& word : completion.words) {
        words << QString::fromStdString(word);
    }
    m_wordStart = placeOf(completion.start);
    m_words->setStringList(words);
    if (words.isEmpty()) {
        m_completer->popup()->hide();
        return;
    }
    constexpr int listWidth = 200;
    m_completer->complete({cursorRect().left(), 0, listWidth, height()});
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void FormulaField::takeWord(const QString& word)
{
    setSelection(m_wordStart, cursorPosition() - m_wordStart);
    insert(word);
    // Only a field's name calls for a next word at once.
    if (word.endsWith(':')) {
        QMetaObject::invokeMethod(this, &FormulaField::offerWords, Qt::QueuedConnection);
    }
}

void FormulaField::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    if (!m_mistake) {
        return;
    }
    const auto widthTo = [this](int place) {
        return fontMetrics().horizontalAdvance(text(), place);
    };
    const int origin = cursorRect().center().x() + 1 - widthTo(cursorPosition());
    const int from = origin + widthTo(placeOf(m_mistake->offset));
    const int to =
        std::max(from + 8, origin + widthTo(placeOf(m_mistake->offset + m_mistake->length)));
    QPolygon wave;
    for (int x = from; x <= to; x += 2) {
        wave << QPoint(x, cursorRect().bottom() + (wave.size() % 2 == 0 ? 0 : 2));
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(rect().adjusted(3, 0, -3, 0));
    painter.setPen(QPen(Theme::current().enemy, 1.3));
    painter.drawPolyline(wave);
}

} // namespace soundcheck
