#pragma once

#include "model/lab/measures/formula.h"

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace soundcheck {

/// A line for a formula. It completes names, and underlines a mistake.
class FormulaField : public QLineEdit {
    Q_OBJECT

public:
    explicit FormulaField(QWidget* parent = nullptr);

    /// A formula is right if any of them can work it out.
    void setModels(std::vector<ModelDescription> models);
    /// The first that can. Null while the line is empty or wrong.
    const ModelDescription* ableModel() const;
    const std::optional<FormulaError>& mistake() const { return m_mistake; }
    std::string formula() const;

signals:
    /// The text or the models changed, and it has been read again.
    void checked();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void check();
    void offerWords();
    void takeWord(const QString& word);
    /// The place in the text of a byte of formula().
    int placeOf(std::size_t byte) const;

    std::vector<ModelDescription> m_models;
    std::optional<std::size_t> m_able;
    std::optional<FormulaError> m_mistake;
    QStringListModel* m_words;
    QCompleter* m_completer;
    int m_wordStart = 0;
};

} // namespace soundcheck
