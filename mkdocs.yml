site_name: Naive Bayes en urgencias
site_description: Una lección de Naive Bayes con pacientes de triaje, en la que cada cifra se calcula.
site_url: !ENV SITE_URL
copyright: Los pacientes son sintéticos. Nada de este sitio sirve para uso clínico.
use_directory_urls: false

theme:
  name: material
  language: es
  font: false

plugins:
  - search
  - triaje

markdown_extensions:
  - toc:
      permalink: true

validation:
  anchors: warn
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn

nav:
  - Inicio: index.md
  - Lección:
      - leccion/bibliotecas.md
      - leccion/teorema-de-bayes.md
      - leccion/datos.md
      - leccion/prediccion-a-mano.md
      - leccion/gaussiano.md
      - leccion/contar-frecuencias.md
      - leccion/suposicion-ingenua.md
      - leccion/evaluacion.md
      - leccion/conclusion.md
  - Más allá del libro:
      - mas-alla/seguridad.md
      - mas-alla/mejores-modelos.md
      - mas-alla/datos-reales.md
      - erratas.md
  - Practica:
      - calculadora.md
      - ejercicios.md
      - laboratorio.md
      - glosario.md
  - docentes.md
  - Para autores:
      - autores/index.md
      - autores/referencia.md
      - autores/publicar.md
      - autores/arquitectura.md
      - autores/velocidad.md
