; For Helix.

(function_definition body: (_) @function.inside) @function.around
(struct_definition (field)+ @class.inside) @class.around
(parameters ((parameter) @parameter.inside . ","? @parameter.around) @parameter.around)
(arguments ((_) @parameter.inside . ","? @parameter.around) @parameter.around)
(comment) @comment.inside
(comment)+ @comment.around
