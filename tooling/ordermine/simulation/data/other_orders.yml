# Model-written for simulation. Not clinical advice.
# `category: {code: name}`. A code belongs to one category only.
lab:
  A1C: Hemoglobin A1c
  ABG: Arterial blood gas
  AMYL: Amylase
  APAP: Acetaminophen level
  BCX: Blood culture, two sets
  BHB: Beta-hydroxybutyrate
  BLEEDT: Bleeding time
  BMP: Basic metabolic panel
  BNP: B-type natriuretic peptide
  B12: Vitamin B12
  CBC: Complete blood count
  CDIFF: Clostridium difficile toxin
  CK: Creatine kinase
  CKMB: Creatine kinase MB
  COLDAG: Cold agglutinins
  CORT: Cortisol
  CRP: C-reactive protein
  DDIMER: D-dimer
  ESR: Erythrocyte sedimentation rate
  ETOH: Ethanol level
  FERR: Ferritin
  FLDCX: Body fluid cell count and culture
  FLUA: Influenza A subtyping
  FOBT: Fecal occult blood
  HH: Hemoglobin and hematocrit
  HPYL: Helicobacter pylori antigen
  IRON: Iron and transferrin saturation
  LACT: Lactate
  LDH: Lactate dehydrogenase
  LEGAG: Legionella urine antigen
  LFT: Hepatic function panel
  LIPASE: Lipase
  LIPID: Lipid panel
  MG: Magnesium
  MRSA: MRSA nasal screen
  MYOG: Myoglobin
  NH3: Ammonia
  NTBNP: NT-proBNP
  OSM: Serum osmolality
  PCT: Procalcitonin
  PHOS: Phosphorus
  POCGLU: Point-of-care glucose
  PTINR: Prothrombin time and INR
  PTT: Partial thromboplastin time
  RETIC: Reticulocyte count
  RVDFA: Respiratory virus DFA panel
  RVPCR: Respiratory virus PCR panel
  SPAG: Pneumococcal urine antigen
  SPCX: Sputum culture and Gram stain
  STCX: Stool culture
  TNI: Troponin I
  TS: Type and screen
  TSH: Thyroid-stimulating hormone
  UA: Urinalysis
  UCX: Urine culture
  ULYTES: Urine electrolytes
  UOSM: Urine osmolality
  URIC: Uric acid
  UTOX: Urine drug screen
  VANCT: Vancomycin trough
  VBG: Venous blood gas
  WCX: Wound culture
imaging:
  CTABD: CT abdomen and pelvis
  CTAHN: CT angiogram head and neck
  CTCHEST: CT chest
  CTHEAD: CT head without contrast
  CTPA: CT pulmonary angiogram
  CXR1V: Chest X-ray, portable
  CXR2V: Chest X-ray, two views
  KUB: Abdominal X-ray
  MRBRAIN: MRI brain
  MRCP: MR cholangiopancreatography
  NMMPI: Myocardial perfusion scan
  NMVQ: Ventilation-perfusion scan
  STECHO: Stress echocardiogram
  TTE: Transthoracic echocardiogram
  USABD: Ultrasound abdomen
  USCAR: Carotid duplex ultrasound
  USLE: Venous duplex ultrasound, legs
  USREN: Ultrasound kidneys
  XRHIP: Hip X-ray
procedure:
  ALINE: Arterial line insertion
  APPY: Laparoscopic appendectomy
  BIPAP: Non-invasive ventilation
  CATH: Coronary angiography
  CHOLE: Laparoscopic cholecystectomy
  COLO: Colonoscopy
  CVC: Central venous line insertion
  DCCV: Electrical cardioversion
  ECG: Electrocardiogram, 12 leads
  EEG: Electroencephalogram
  EGD: Upper endoscopy
  FFP: Transfuse plasma
  HD: Hemodialysis
  ICU: Critical care admission
  LP: Lumbar puncture
  NGT: Nasogastric tube insertion
  ORIF: Hip fracture fixation
  OXY: Oxygen therapy
  PARA: Paracentesis
  PEAKF: Peak flow measurement
  PLTX: Transfuse platelets
  PRBC: Transfuse red blood cells
  SWAN: Pulmonary artery catheterization
  VENT: Intubation and mechanical ventilation
nursing:
  AIRISO: Airborne isolation
  ASPPRE: Aspiration precautions
  CONISO: Contact isolation
  DIET: Regular diet
  DROPISO: Droplet isolation
  FALLPRE: Fall precautions
  FOLEY: Insert urinary catheter
  IO: Intake and output
  NEUPRE: Neutropenic precautions
  NEURO: Neurological checks
  NOTIFY: Notify MD
  NPO: NPO
  RESTR: Soft wrist restraints
  SCD: Sequential compression device
  SZPRE: Seizure precautions
  TELE: Telemetry
  TRANSP: Transport patient
  VITALS: Vital signs
  WEIGHT: Daily weights
consult:
  CARDS: Consult to Cardiology
  ENDO: Consult to Endocrinology
  GI: Consult to Gastroenterology
  HEME: Consult to Hematology
  ID: Consult to Infectious Diseases
  NEPH: Consult to Nephrology
  NEUR: Consult to Neurology
  NUTR: Consult to Nutrition
  OT: Consult to Occupational Therapy
  PALL: Consult to Palliative Care
  PSYCH: Consult to Psychiatry
  PT: Consult to Physical Therapy
  PULM: Consult to Pulmonology
  RT: Consult to Respiratory Therapy
  SLP: Consult to Speech Therapy
  SW: Consult to Social Work
