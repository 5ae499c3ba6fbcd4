#pragma once

#include "app/session/session.h"

class QMenu;

// Choosing and writing what is measured.
namespace soundcheck {

/// The document's models with these measures, the one in use first. One that does not list its
/// events has those that the results have shown.
std::vector<ModelDescription> modelsForFormulas(const Session& session,
                                                const std::vector<OwnMeasure>& measures);

/// Opens the editor on the measure at a place among the document's, or past them on a new one.
void editMeasure(Session& session, std::size_t place, const OwnMeasure& start, QWidget* parent);
void addMeasure(Session& session, const OwnMeasure& start, QWidget* parent);

/// The verdict's metric, the gap's two players, and the designer's measures.
void fillMeasureMenu(QMenu* menu, Session& session, QWidget* parent);

} // namespace soundcheck
