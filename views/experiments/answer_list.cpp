#include "views/experiments/answer_list.h"

#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace soundcheck {

AnswerList::AnswerList(QWidget* parent) : QWidget(parent), m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins({});
    m_column->setSpacing(4);
    hide();
}

void AnswerList::clear()
{
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    hide();
}

void AnswerList::addAnswer(const QString& words)
{
    QLabel* label = plainLabel(words, this);
    label->setContentsMargins(0, m_column->isEmpty() ? 0 : 8, 0, 0);
    m_column->addWidget(label);
    show();
}

void AnswerList::addButton(const QString& text, const QString& name,
                           const std::function<void()>& act)
{
    QPushButton* button = plainButton(text, name, this);
    connect(button, &QPushButton::clicked, this, act);
    m_column->addWidget(button);
}

} // namespace soundcheck
