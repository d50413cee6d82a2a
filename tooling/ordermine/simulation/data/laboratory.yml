# Model-written for simulation. Not clinical advice.
# Values are log-normal, and `normal` spans two standard deviations either side of a healthy person's.
# `severity` is the shift, in those deviations, for each standard deviation of illness.
# `flags` are the abnormal flags that the laboratory reports (HL unless given); with none it sends no flag at all.
tests:
  WBC: {name: White blood cells, unit: K/uL, normal: [4, 11], decimals: 1, severity: 0.5, orders: [CBC]}
  HGB: {name: Hemoglobin, unit: g/dL, normal: [11.5, 16.5], decimals: 1, severity: -0.5, orders: [CBC, HH]}
  PLT: {name: Platelets, unit: K/uL, normal: [150, 400], decimals: 0, severity: -0.5, orders: [CBC]}
  NA: {name: Sodium, unit: mmol/L, normal: [135, 145], decimals: 0, severity: -0.3, orders: [BMP]}
  K: {name: Potassium, unit: mmol/L, normal: [3.5, 5.1], decimals: 1, orders: [BMP]}
  CREAT: {name: Creatinine, unit: mg/dL, normal: [0.55, 1.3], decimals: 2, severity: 0.8, flags: H, orders: [BMP]}
  BUN: {name: Urea nitrogen, unit: mg/dL, normal: [7, 25], decimals: 0, severity: 0.8, flags: H, orders: [BMP]}
  HCO3: {name: Bicarbonate, unit: mmol/L, normal: [21, 30], decimals: 0, severity: -0.6, orders: [BMP]}
  CA: {name: Calcium, unit: mg/dL, normal: [8.4, 10.4], decimals: 1, severity: -0.3, orders: [BMP]}
  GLU: {name: Glucose, unit: mg/dL, normal: [70, 140], decimals: 0, severity: 0.3, orders: [BMP]}
  MG: {name: Magnesium, unit: mg/dL, normal: [1.6, 2.5], decimals: 1, orders: [MG]}
  PHOS: {name: Phosphorus, unit: mg/dL, normal: [2.5, 4.5], decimals: 1, flags: "", orders: [PHOS]}
  CRP: {name: C-reactive protein, unit: mg/L, normal: [1, 10], decimals: 1, severity: 0.6, flags: "", orders: [CRP]}
  TNI: {name: Troponin I, unit: ng/mL, normal: [0.004, 0.04], decimals: 3, severity: 0.5, flags: H, orders: [TNI]}
  BNP: {name: B-type natriuretic peptide, unit: pg/mL, normal: [15, 100], decimals: 0, flags: H, orders: [BNP]}
  NTBNP: {name: NT-proBNP, unit: pg/mL, normal: [40, 300], decimals: 0, flags: H, orders: [NTBNP]}
  LACT: {name: Lactate, unit: mmol/L, normal: [0.6, 2], decimals: 1, severity: 1.3, flags: H, orders: [LACT]}
  INR: {name: INR, unit: ratio, normal: [0.85, 1.2], decimals: 1, severity: 0.5, flags: H, orders: [PTINR]}
  ALT: {name: Alanine aminotransferase, unit: U/L, normal: [10, 50], decimals: 0, flags: H, orders: [LFT]}
  TBILI: {name: Total bilirubin, unit: mg/dL, normal: [0.2, 1.2], decimals: 1, flags: H, orders: [LFT]}
  ALB: {name: Albumin, unit: g/dL, normal: [3.4, 5], decimals: 1, severity: -1, flags: L, orders: [LFT]}
  LIPASE: {name: Lipase, unit: U/L, normal: [12, 60], decimals: 0, flags: H, orders: [LIPASE]}
  PCO2: {name: pCO2, unit: mmHg, normal: [35, 48], decimals: 0, severity: 0.5, orders: [ABG, VBG]}
  DDIMER: {name: D-dimer, unit: ng/mL, normal: [100, 500], decimals: 0, flags: H, orders: [DDIMER]}
  NH3: {name: Ammonia, unit: umol/L, normal: [12, 45], decimals: 0, flags: H, orders: [NH3]}
  TSH: {name: Thyroid-stimulating hormone, unit: mIU/L, normal: [0.4, 4.5], decimals: 2, orders: [TSH]}
  A1C: {name: Hemoglobin A1c, unit: "%", normal: [4.4, 6], decimals: 1, flags: H, orders: [A1C]}

# An encounter's first result past the threshold prompts each order with the given probability.
reactions:
  - {test: TNI, above: 0.04, orders: "heparin/iv .6, CARDS .7, aspirin/po .5"}
  - {test: K, below: 3.5, orders: "potassium-chloride/iv|potassium-chloride/po .9"}
  - {test: K, above: 5.6, orders: "sodium-polystyrene-sulfonate/po .6, calcium-gluconate/iv .4, ECG .5"}
  - {test: HGB, below: 8.5, orders: "PRBC .8, TS .6"}
  - {test: MG, below: 1.6, orders: "magnesium-sulfate/iv .85"}
  - {test: LACT, above: 3, orders: "sodium-chloride/iv .8, BCX .4"}
  - {test: INR, above: 1.6, orders: "phytonadione/iv .4, FFP .25"}
  - {test: GLU, above: 220, orders: "insulin-lispro/sc .7"}
  - {test: GLU, below: 60, orders: "dextrose/iv .8"}
