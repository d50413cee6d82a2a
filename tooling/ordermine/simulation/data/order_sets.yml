# Model-written for simulation. Not clinical advice.
# A set lists what is usually ordered for its diagnoses when each version is written. With stale order sets, it also
# lists `stale`, which hardly anybody orders, and leaves out `missing`.
in_use:
  PNA: {name: Pneumonia Admission, diagnoses: ["486"], stale: [COLDAG, theophylline/po], missing: [LEGAG, LACT]}
  CP: {name: Chest Pain Observation, diagnoses: ["786.50"], stale: [CKMB, MYOG], missing: [LIPID]}
  HF: {name: Heart Failure Admission, diagnoses: ["428.0"], stale: [nesiritide/iv, SWAN], missing: [TTE]}
  AMS: {name: Altered Mental Status, diagnoses: ["780.97"], stale: [ESR], missing: [TSH, FALLPRE]}
  GIB: {name: Gastrointestinal Bleeding, diagnoses: ["578.9"], stale: [ranitidine/iv, BLEEDT], missing: [HH]}
  SYNC: {name: Syncope Evaluation, diagnoses: ["780.2"], stale: [CKMB], missing: [FALLPRE]}
  SEPSIS: {name: Sepsis Bundle, diagnoses: ["038.9"], stale: [dopamine/iv], missing: [vancomycin/iv]}
  AIRWAY: {name: COPD and Asthma Exacerbation, diagnoses: ["491.21", "493.92"], stale: [theophylline/po], missing: [RT]}
  ACS: {name: Acute Coronary Syndrome, diagnoses: ["410.71"]}
  STROKE: {name: Ischemic Stroke Admission, diagnoses: ["434.91"]}
  AF: {name: Atrial Fibrillation, diagnoses: ["427.31"]}
  PANC: {name: Acute Pancreatitis, diagnoses: ["577.0"], stale: [AMYL, meperidine/iv]}
  DKA: {name: Diabetic Ketoacidosis, diagnoses: ["250.13"]}
  ETOH: {name: Alcohol Withdrawal, diagnoses: ["291.81"]}
  SURG: {name: General Surgery Admission, diagnoses: ["540.9", "575.0", "560.9"]}
  MED: {name: General Medicine Admission, diagnoses: ["599.0", "682.6", "584.9", "780.60", "276.51", "276.1"]}

unused:
  HEMO: {name: Invasive Hemodynamic Monitoring, orders: [SWAN, ALINE, CVC, dopamine/iv, ABG, FOLEY]}
