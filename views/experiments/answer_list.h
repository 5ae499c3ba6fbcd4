#pragma once

#include <QWidget>

#include <functional>

class QVBoxLayout;

namespace soundcheck {

/// A search's answers, each in words over the buttons that act on it. Hidden while it has none.
class AnswerList : public QWidget {
public:
    explicit AnswerList(QWidget* parent);

    void clear();
    void addAnswer(const QString& words);
    /// Under the last answer.
    void addButton(const QString& text, const QString& name, const std::function<void()>& act);

private:
    QVBoxLayout* m_column;
};

} // namespace soundcheck
