title: Linear Algebra for Machine Learning
logo: theme/html/static/logo.svg

# Give the book's GitHub address, https://github.com/OWNER/NAME, and its pages gain
# repository, Binder and edit links. While it is "" they have none.
repository:
  url: ""
  branch: main

# Give the address at which the site will be served, and the PDF's commands and the
# downloaded notebooks install the package from there. The GitHub workflow finds it itself.
html:
  baseurl: ""

only_build_toc_files: true
exclude_patterns: [".*", node_modules, src, tests]

# The site shows the stored outputs; `pytest --nbval chapters` proves that they are true.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [amsmath, dollarmath, linkify]

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    theme: . # makes theme/ importable
  config:
    # This list replaces Jupyter Book's own, most of which serves its stock theme.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_comments # unused, but Jupyter Book always passes it a setting
      - sphinx_external_toc
      - theme.anchors
      - theme.assets
      - theme.blocks
      - theme.code_lines
      - theme.drills
      - theme.front_page
      - theme.install
      - theme.layout
      - theme.posters
      - theme.questions
      - theme.runner
      - theme.search
      - theme.slides
      - theme.strict
    html_theme: matrixbook
    html_favicon: theme/html/static/logo.svg
    html_use_index: false
    html_permalinks_icon: "#"
    include_patterns: [index.md, chapters/*.ipynb, review/*.md, appendix/*.md, appendix/*.ipynb, data/README.md]
    language: en
    nitpicky: true
    suppress_warnings: [myst.domains]
    myst_dmath_double_inline: true
    myst_heading_anchors: 4
    myst_heading_slug_func: theme.anchors.slug
    myst_linkify_fuzzy_links: false # or model.fit would be a web address
    nb_merge_streams: true
