# Model-written for simulation. Not clinical advice.
# Every ICD-9-CM code in use, with its ancestors.
"008": Intestinal infections due to other organisms
"008.4": Intestinal infection due to other specified bacteria
"008.45": Clostridium difficile colitis
"038": Septicemia
"038.9": Septicemia, unspecified
"042": HIV disease
"162": Malignant neoplasm of trachea, bronchus and lung
"162.9": Lung cancer, unspecified
"197": Secondary malignant neoplasm of respiratory and digestive systems
"197.7": Secondary malignant neoplasm of liver
"250": Diabetes mellitus
"250.0": Diabetes mellitus without complication
"250.00": Type 2 diabetes without complication
"250.1": Diabetes with ketoacidosis
"250.13": Type 1 diabetes with ketoacidosis, uncontrolled
"250.4": Diabetes with renal manifestations
"250.40": Type 2 diabetes with renal manifestations
"276": Disorders of fluid, electrolyte and acid-base balance
"276.1": Hyponatremia
"276.5": Volume depletion
"276.51": Dehydration
"285": Other and unspecified anemias
"285.9": Anemia, unspecified
"288": Diseases of white blood cells
"288.0": Neutropenia
"288.00": Neutropenia, unspecified
"290": Dementias
"290.0": Senile dementia, uncomplicated
"291": Alcohol-induced mental disorders
"291.8": Other specified alcohol-induced mental disorders
"291.81": Alcohol withdrawal
"401": Essential hypertension
"401.0": Malignant essential hypertension
"410": Acute myocardial infarction
"410.7": Subendocardial infarction
"410.71": Subendocardial infarction, initial episode of care
"412": Old myocardial infarction
"415": Acute pulmonary heart disease
"415.1": Pulmonary embolism and infarction
"415.19": Other pulmonary embolism and infarction
"427": Cardiac dysrhythmias
"427.3": Atrial fibrillation and flutter
"427.31": Atrial fibrillation
"428": Heart failure
"428.0": Congestive heart failure, unspecified
"428.2": Systolic heart failure
"428.22": Chronic systolic heart failure
"434": Occlusion of cerebral arteries
"434.9": Cerebral artery occlusion, unspecified
"434.91": Cerebral artery occlusion with infarction
"438": Late effects of cerebrovascular disease
"438.2": Hemiplegia after cerebrovascular disease
"438.20": Hemiplegia after cerebrovascular disease, unspecified side
"443": Other peripheral vascular disease
"443.9": Peripheral vascular disease, unspecified
"486": Pneumonia, organism unspecified
"491": Chronic bronchitis
"491.2": Obstructive chronic bronchitis
"491.21": Obstructive chronic bronchitis with acute exacerbation
"493": Asthma
"493.9": Asthma, unspecified
"493.92": Asthma with acute exacerbation
"496": Chronic airway obstruction
"507": Pneumonitis due to solids and liquids
"507.0": Aspiration pneumonitis
"530": Diseases of esophagus
"530.8": Other specified disorders of esophagus
"530.81": Esophageal reflux
"533": Peptic ulcer, site unspecified
"533.9": Peptic ulcer without hemorrhage or perforation
"533.90": Peptic ulcer without hemorrhage, perforation or obstruction
"540": Acute appendicitis
"540.9": Acute appendicitis without peritonitis
"560": Intestinal obstruction without hernia
"560.9": Intestinal obstruction, unspecified
"562": Diverticula of intestine
"562.1": Diverticula of colon
"562.11": Diverticulitis of colon without hemorrhage
"571": Chronic liver disease and cirrhosis
"571.5": Cirrhosis of liver without mention of alcohol
"572": Liver abscess and sequelae of chronic liver disease
"572.2": Hepatic encephalopathy
"575": Other disorders of gallbladder
"575.0": Acute cholecystitis
"577": Diseases of pancreas
"577.0": Acute pancreatitis
"578": Gastrointestinal hemorrhage
"578.9": Gastrointestinal hemorrhage, unspecified
"584": Acute kidney failure
"584.9": Acute kidney failure, unspecified
"585": Chronic kidney disease
"585.9": Chronic kidney disease, unspecified
"599": Other disorders of urethra and urinary tract
"599.0": Urinary tract infection
"682": Other cellulitis and abscess
"682.6": Cellulitis of leg
"714": Rheumatoid arthritis and other inflammatory polyarthropathies
"714.0": Rheumatoid arthritis
"780": General symptoms
"780.2": Syncope and collapse
"780.3": Convulsions
"780.39": Other convulsions
"780.6": Fever and other disturbances of temperature regulation
"780.60": Fever, unspecified
"780.9": Other general symptoms
"780.97": Altered mental status
"786": Symptoms involving respiratory system and other chest symptoms
"786.0": Dyspnea and respiratory abnormalities
"786.05": Shortness of breath
"786.5": Chest pain
"786.50": Chest pain, unspecified
"789": Other symptoms involving abdomen and pelvis
"789.0": Abdominal pain
"789.00": Abdominal pain, unspecified site
"820": Fracture of neck of femur
"820.8": Closed fracture of neck of femur, unspecified part
"965": Poisoning by analgesics, antipyretics and antirheumatics
"965.4": Poisoning by acetaminophen and other aromatic analgesics
"V58": Encounter for other procedures and aftercare
"V58.1": Encounter for antineoplastic chemotherapy and immunotherapy
"V58.11": Encounter for antineoplastic chemotherapy
