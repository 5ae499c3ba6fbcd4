#pragma once

#include <QTextEdit>

namespace soundcheck {

struct Statement {
    std::string headline;
    std::string detail;
    int colour = 0; ///< Of the dot before it.
    bool warning = false;
};

/// Findings in words, beside a chart. They are plain text, and can be selected and copied.
class Statements : public QTextEdit {
public:
    explicit Statements(QWidget* parent = nullptr);

    void setStatements(std::vector<Statement> statements);

protected:
    void changeEvent(QEvent* event) override;

private:
    void write();

    std::vector<Statement> m_statements;
};

} // namespace soundcheck
