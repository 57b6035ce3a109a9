
// What one term adds to the log odds. NaN if its value cannot be used.
function contribution(field) {
  if (field.matches("select")) return Number(field.value);
  const { coefficient, low, high, logBase } = field.dataset;
  const value = field.valueAsNumber;
  const entered = logBase ? Math.log(value) / Math.log(logBase) : value;
  const usable = Number.isFinite(entered);
  const outside = value < Number(low) || value > Number(high);
  field.parentElement.querySelector(".unusable").hidden = usable;
  field.parentElement.querySelector(".outside").hidden = !(usable && outside);
  return usable ? coefficient * entered : NaN;
}

// Rounding must not make a risk look impossible or certain.
function writtenRisk(risk) {
  if (Number.isNaN(risk)) return "—";
  if (risk < 0.001) return "< 0.1%";
  if (risk > 0.999) return "> 99.9%";
  return `${(100 * risk).toFixed(1)}%`;
}

function startCalculator(calculator) {
  const fields = [...calculator.querySelectorAll("input, select")];
  const update = () => {
    const logOdds = fields.reduce((sum, field) => sum + contribution(field), Number(calculator.dataset.intercept));
    calculator.querySelector("output").textContent = writtenRisk(1 / (1 + Math.exp(-logOdds)));
  };
  calculator.addEventListener("input", update);
  update();
  for (const field of fields) field.disabled = false;
}
